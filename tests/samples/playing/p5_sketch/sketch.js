// A sketch for p5.js: it draws the whole board in every frame, and the computer begins.
const SIDE = 400;
const THIRD = SIDE / 3;
const grid = [
  ["", "", ""],
  ["", "", ""],
  ["", "", ""],
];
const computer = "X";
const person = "O";
let turn = person;

function setup() {
  createCanvas(SIDE, SIDE);
  computerMoves();
}

function draw() {
  background(255);
  strokeWeight(4);
  noFill();
  for (const at of [THIRD, 2 * THIRD]) {
    line(at, 0, at, height);
    line(0, at, width, at);
  }
  for (let across = 0; across < 3; across++) {
    for (let down = 0; down < 3; down++) {
      const [x, y, r] = [THIRD * (across + 0.5), THIRD * (down + 0.5), THIRD / 4];
      if (grid[across][down] === person) ellipse(x, y, 2 * r);
      if (grid[across][down] === computer) {
        line(x - r, y - r, x + r, y + r);
        line(x + r, y - r, x - r, y + r);
      }
    }
  }
  const outcome = result();
  if (outcome !== null) {
    noLoop();
    createP(outcome === "tie" ? "Tie!" : `${outcome} wins!`).style("font-size", "32pt");
  }
}

function mousePressed() {
  const [across, down] = [floor(mouseX / THIRD), floor(mouseY / THIRD)];
  if (turn === person && grid[across][down] === "") {
    grid[across][down] = person;
    turn = computer;
    computerMoves();
  }
}

function same(a, b, c) {
  return a === b && b === c && a !== "";
}

function result() {
  for (let i = 0; i < 3; i++) {
    if (same(grid[i][0], grid[i][1], grid[i][2])) return grid[i][0];
    if (same(grid[0][i], grid[1][i], grid[2][i])) return grid[0][i];
  }
  if (same(grid[0][0], grid[1][1], grid[2][2])) return grid[1][1];
  if (same(grid[2][0], grid[1][1], grid[0][2])) return grid[1][1];
  return grid.some((column) => column.includes("")) ? null : "tie";
}

function minimax(mark) {
  const outcome = result();
  if (outcome !== null) return { X: 10, O: -10, tie: 0 }[outcome];
  let best = mark === computer ? -Infinity : Infinity;
  for (let across = 0; across < 3; across++) {
    for (let down = 0; down < 3; down++) {
      if (grid[across][down] !== "") continue;
      grid[across][down] = mark;
      const score = minimax(mark === computer ? person : computer);
      grid[across][down] = "";
      best = mark === computer ? max(score, best) : min(score, best);
    }
  }
  return best;
}

function computerMoves() {
  let best = { score: -Infinity };
  for (let across = 0; across < 3; across++) {
    for (let down = 0; down < 3; down++) {
      if (grid[across][down] !== "") continue;
      grid[across][down] = computer;
      const score = minimax(person);
      grid[across][down] = "";
      if (score > best.score) best = { score, across, down };
    }
  }
  grid[best.across][best.down] = computer;
  turn = person;
}
