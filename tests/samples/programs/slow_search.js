const terminal = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const WINS = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const board = Array(9).fill(" ");
const won = (mark) => WINS.some((win) => win.every((cell) => board[cell] === mark));
const isOver = () => won("X") || won("O") || !board.includes(" ");

function search(me, foe) {
  if (won(foe)) return [-1];
  let best = null;
  for (let cell = 0; cell < 9; cell++) {
    if (board[cell] !== " ") continue;
    board[cell] = me;
    const score = -search(foe, me)[0];
    board[cell] = " ";
    if (best === null || score > best[0]) best = [score, cell];
  }
  return best ?? [0];
}

function turn(key) {
  if (board[key - 1] === " ") {
    board[key - 1] = "X";
    if (!isOver()) board[search("O", "X")[1]] = "O";
    for (const top of [0, 3, 6]) console.log(board.slice(top, top + 3).join(" | "));
  }
  if (isOver()) terminal.close();
  else terminal.question("Square (1-9): ", turn);
}
terminal.question("Square (1-9): ", turn);
