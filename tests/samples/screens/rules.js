const WINS = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
const board = Array(9).fill("");
const win = () => WINS.find((w) => board[w[0]] && w.every((i) => board[i] === board[w[0]]));
const over = () => Boolean(win()) || !board.includes("");
