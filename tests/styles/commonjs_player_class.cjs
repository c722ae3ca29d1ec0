'use strict';

const WINNING = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];

class AIPlayer {
  constructor(aiToken, humanToken) {
    this.ai = aiToken;
    this.human = humanToken;
  }

  static hasWon(board, token) {
    return WINNING.some(w => w.every(i => board[i] === token));
  }

  alphaBeta(board, alpha, beta, maximizing) {
    if (AIPlayer.hasWon(board, this.ai)) return 1;
    if (AIPlayer.hasWon(board, this.human)) return -1;
    if (!board.includes(' ')) return 0;
    for (let i = 0; i < 9 && alpha < beta; i++) {
      if (board[i] !== ' ') continue;
      board[i] = maximizing ? this.ai : this.human;
      const value = this.alphaBeta(board, alpha, beta, !maximizing);
      board[i] = ' ';
      if (maximizing) alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
    }
    return maximizing ? alpha : beta;
  }

  getMove(board) {
    let alpha = -Infinity;
    let choice = -1;
    for (let i = 0; i < 9; i++) {
      if (board[i] !== ' ') continue;
      board[i] = this.ai;
      const value = this.alphaBeta(board, alpha, Infinity, false);
      board[i] = ' ';
      if (value >= alpha) { alpha = value; choice = i; }
    }
    return choice;
  }
}

module.exports = AIPlayer;
