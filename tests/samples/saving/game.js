// Takes the first free cell as X, and saves files in four ways. It stops if it finds them changed.
const fs = require("fs"), os = require("os"), path = require("path");
const FILES = ["relative.txt", path.join(__dirname, "beside.txt"), path.join(os.homedir(), "home.txt")];
const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
for (const name of [...FILES, "exit.txt"]) if (fs.readFileSync(name, "utf8") !== "old\n") throw new Error(name);
process.on("exit", () => fs.appendFileSync("exit.txt", "new\n"));

function choose(board, player) {
  for (const name of FILES) fs.appendFileSync(name, "new\n");
  return board.indexOf(".");
}
const isOver = (b) => !b.includes(".") || LINES.some(([i, j, k]) => b[i] !== "." && b[i] === b[j] && b[i] === b[k]);
const show = (b) => console.log([0, 3, 6].map((row) => b.slice(row, row + 3).join(" | ")).join("\n"));

if (require.main === module) {
  const board = Array(9).fill(".");
  const lines = require("readline").createInterface({ input: process.stdin });
  const reply = () => {
    if (!isOver(board)) board[choose(board, "X")] = "X";
    show(board);
    if (isOver(board)) process.exit(0);
    console.log("Move (1-9):");
  };
  lines.on("line", (typed) => {
    if (board[typed - 1] !== ".") return console.log("Move (1-9):");
    board[typed - 1] = "O";
    reply();
  });
  reply();
}
