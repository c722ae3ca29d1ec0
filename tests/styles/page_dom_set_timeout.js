const cells = document.querySelectorAll('.cell');
const statusText = document.getElementById('status');
const winConditions = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
let options = ['', '', '', '', '', '', '', '', ''];
let currentPlayer = 'X';
let running = true;

cells.forEach((cell, i) => cell.addEventListener('click', () => {
  if (!running || currentPlayer !== 'X' || options[i]) return;
  place(i);
  if (running) setTimeout(computerPlay, 500);
}));

function place(i) {
  options[i] = currentPlayer;
  cells[i].textContent = currentPlayer;
  const result = outcome();
  if (result) {
    running = false;
    statusText.textContent = result === 'draw' ? 'Draw!' : `${result} wins!`;
  }
  currentPlayer = currentPlayer === 'X' ? 'O' : 'X';
}

function outcome() {
  for (const [a, b, c] of winConditions) {
    if (options[a] && options[a] === options[b] && options[a] === options[c]) return options[a];
  }
  return options.includes('') ? null : 'draw';
}

function minimax(depth, isMax) {
  const result = outcome();
  if (result) return { O: 10 - depth, X: depth - 10, draw: 0 }[result];
  let best = isMax ? -Infinity : Infinity;
  for (let i = 0; i < 9; i++) {
    if (options[i]) continue;
    options[i] = isMax ? 'O' : 'X';
    best = (isMax ? Math.max : Math.min)(best, minimax(depth + 1, !isMax));
    options[i] = '';
  }
  return best;
}

function computerPlay() {
  let best = -Infinity, move;
  for (let i = 0; i < 9; i++) {
    if (options[i]) continue;
    options[i] = 'O';
    const score = minimax(0, false);
    options[i] = '';
    if (score > best) { best = score; move = i; }
  }
  place(move);
}
