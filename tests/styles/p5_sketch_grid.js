let grid = [['', '', ''], ['', '', ''], ['', '', '']];
let ai = 'X';
let human = 'O';
let scores = { X: 10, O: -10, tie: 0 };

function setup() {
  createCanvas(300, 300);
  aiTurn();
}

function draw() {
  background(255);
  textSize(64);
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) text(grid[i][j], j * 100 + 28, i * 100 + 72);
  if (checkWinner()) noLoop();
}

function mousePressed() {
  let i = floor(mouseY / 100), j = floor(mouseX / 100);
  if (grid[i][j] == '' && !checkWinner()) {
    grid[i][j] = human;
    if (!checkWinner()) aiTurn();
  }
}

function checkWinner() {
  const same = (a, b, c) => a != '' && a == b && b == c;
  for (let i = 0; i < 3; i++) {
    if (same(grid[i][0], grid[i][1], grid[i][2])) return grid[i][0];
    if (same(grid[0][i], grid[1][i], grid[2][i])) return grid[0][i];
  }
  if (same(grid[0][0], grid[1][1], grid[2][2]) || same(grid[2][0], grid[1][1], grid[0][2])) return grid[1][1];
  return grid.flat().includes('') ? null : 'tie';
}

function minimax(grid, depth, isMaximizing) {
  let result = checkWinner();
  if (result !== null) return scores[result];
  let best = isMaximizing ? -Infinity : Infinity;
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) {
    if (grid[i][j] != '') continue;
    grid[i][j] = isMaximizing ? ai : human;
    let score = minimax(grid, depth + 1, !isMaximizing);
    grid[i][j] = '';
    best = isMaximizing ? max(score, best) : min(score, best);
  }
  return best;
}

function aiTurn() {
  let best = -Infinity, move;
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) {
    if (grid[i][j] != '') continue;
    grid[i][j] = ai;
    let score = minimax(grid, 0, true);
    grid[i][j] = '';
    if (score > best) { best = score; move = { i, j }; }
  }
  grid[move.i][move.j] = ai;
}
