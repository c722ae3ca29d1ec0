/* The rules of the page's game. A board is a string of X, O and dots, row by row. */
const rules = (({ width, height, k }) => {
  const cells = [...Array(width * height).keys()];
  const lines = cells.flatMap((cell) =>
    [[0, 1], [1, 0], [1, 1], [1, -1]]
      .filter(([down, right]) => {
        const row = Math.floor(cell / width) + down * (k - 1);
        const column = (cell % width) + right * (k - 1);
        return row < height && column >= 0 && column < width;
      })
      .map(([down, right]) => Array.from({ length: k }, (_, i) => cell + i * (down * width + right))),
  );
  const other = (mark) => (mark === "X" ? "O" : "X");
  const free = (board) => cells.filter((cell) => board[cell] === ".");
  const toMove = (board) => ((cells.length - free(board).length) % 2 ? "O" : "X");
  const play = (board, cell) => board.slice(0, cell) + toMove(board) + board.slice(cell + 1);
  const winningLine = (board) =>
    lines.find(([first, ...rest]) => board[first] !== "." && rest.every((c) => board[c] === board[first]));
  const winner = (board) => board[winningLine(board)?.[0]];
  const isOver = (board) => !board.includes(".") || Boolean(winningLine(board));
  const empty = ".".repeat(cells.length);
  const after = (moves, start = empty) => moves.reduce(play, start);
  return { width, height, cells, empty, other, free, toMove, play, after, winningLine, winner, isOver };
})(DATA.game);
