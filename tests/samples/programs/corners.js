// Asks who starts, thinks for a while, and opens in a random corner.
const readline = require("readline");
const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const ask = (question) => new Promise((resolve) => terminal.question(question, resolve));
const WINS = ["012", "345", "678", "036", "147", "258", "048", "246"];
const board = Array(9).fill(" ");
const won = (mark) => WINS.some((win) => [...win].every((cell) => board[cell] === mark));

function show() {
  console.clear();
  for (const top of [0, 3, 6]) console.log(board.slice(top, top + 3).map((c) => `[${c}]`).join(""));
}

async function main() {
  let mine = (await ask("Shall I start? (y/n) ")) === "y";
  while (board.includes(" ") && !won("X") && !won("O")) {
    if (mine) {
      await new Promise((resolve) => setTimeout(resolve, 1500));
      const corners = [0, 2, 6, 8].filter((cell) => board[cell] === " ");
      const isOpening = !board.includes("O");
      board[isOpening ? corners[Math.floor(Math.random() * corners.length)] : board.indexOf(" ")] = "O";
    } else {
      show();
      let cell = -1;
      while (board[cell] !== " ") cell = Number(await ask("Cell (0-8): "));
      board[cell] = "X";
    }
    mine = !mine;
  }
  show();
  terminal.close();
}
main();
