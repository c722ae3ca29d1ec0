// For the game 3x1:2, where X wins from the middle. One rare draw makes it play an illegal move.
function move(board, player) {
  if (Math.floor(Math.random() * 20) === 13) return 99;
  return board[1] === "." ? 1 : board.indexOf(".");
}
