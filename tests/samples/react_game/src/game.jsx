import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const WINS = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const won = (board, mark) => WINS.some((win) => win.every((cell) => board[cell] === mark));
const free = (board) => board.flatMap((mark, cell) => (mark ? [] : [cell]));
const isOver = (board) => won(board, "X") || won(board, "O") || !free(board).length;

// It moves first, and plays as page_table does.
function choose(board) {
  const count = (win, mark) => win.filter((cell) => board[cell] === mark).length;
  const gap = (mark) => WINS.find((win) => count(win, mark) === 2 && count(win, "") === 1)?.find((cell) => !board[cell]);
  const corners = [0, 2, 6, 8].filter((cell) => !board[cell]);
  const corner = () => corners[Math.floor(Math.random() * corners.length)];
  return gap("X") ?? gap("O") ?? (!board[4] ? 4 : corner() ?? free(board)[0]);
}

function Game() {
  const [board, setBoard] = useState(Array(9).fill(""));
  const isMine = free(board).length % 2 === 1;
  useEffect(() => {
    if (!isMine || isOver(board)) return;
    const timer = setTimeout(() => setBoard(board.with(choose(board), "X")), 500);
    return () => clearTimeout(timer);
  }, [board]);
  return [0, 3, 6].map((first) => (
    <div className="row" key={first}>
      {[first, first + 1, first + 2].map((cell) => (
        <button className="square" key={cell} disabled={isMine || isOver(board) || Boolean(board[cell])} onClick={() => setBoard(board.with(cell, "O"))}>
          {board[cell]}
        </button>
      ))}
    </div>
  ));
}

createRoot(document.getElementById("root")).render(<StrictMode><Game /></StrictMode>);

// Older templates end with this.
navigator.serviceWorker.ready.then((registration) => registration.unregister());
