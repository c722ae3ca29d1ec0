/* The rules of the page's game. A board is a string of X, O and dots, row by row. */
class Rules {
  #streaks;

  constructor({ width, height, k }) {
    this.width = width;
    this.height = height;
    this.cells = [...Array(width * height).keys()];
    this.empty = ".".repeat(width * height);
    this.#streaks = this.cells.flatMap((cell) => this.#streaksFrom(cell, k));
  }

  /* Each way to have k in a row that begins at this cell. */
  #streaksFrom(first, k) {
    const directions = [
      { down: 0, right: 1 },
      { down: 1, right: 0 },
      { down: 1, right: 1 },
      { down: 1, right: -1 },
    ];
    const streaks = [];
    for (const { down, right } of directions) {
      const streak = Array.from({ length: k }, (_, steps) =>
        this.cellAway(first, down * steps, right * steps),
      );
      if (!streak.includes(null)) streaks.push(streak);
    }
    return streaks;
  }

  row(cell) {
    return Math.floor(cell / this.width);
  }

  column(cell) {
    return cell % this.width;
  }

  /* Null if that is off the board. */
  cellAway(cell, down, right) {
    const row = this.row(cell) + down;
    const column = this.column(cell) + right;
    const isOnBoard = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return isOnBoard ? row * this.width + column : null;
  }

  other(mark) {
    return mark === "X" ? "O" : "X";
  }

  free(board) {
    return this.cells.filter((cell) => board[cell] === ".");
  }

  toMove(board) {
    const marks = this.cells.length - this.free(board).length;
    return marks % 2 === 0 ? "X" : "O";
  }

  play(board, cell) {
    return board.slice(0, cell) + this.toMove(board) + board.slice(cell + 1);
  }

  after(moves, start = this.empty) {
    return moves.reduce((board, cell) => this.play(board, cell), start);
  }

  winningStreak(board) {
    return this.#streaks.find((streak) => {
      const mark = board[streak[0]];
      return mark !== "." && streak.every((cell) => board[cell] === mark);
    });
  }

  winner(board) {
    const streak = this.winningStreak(board);
    return streak ? board[streak[0]] : null;
  }

  isOver(board) {
    return !board.includes(".") || this.winner(board) !== null;
  }
}

const rules = new Rules(DATA.game);
