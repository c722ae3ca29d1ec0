/* The one board widget. With `onPick` its squares are buttons; without, it is a picture.
   In its drawings, a square is 100 units wide. */
const STROKES = {
  X: ["M25 23Q47 46 77 78", "M76 22Q52 46 24 77"],
  O: ["M53 21C35 20 21 34 21 52C21 69 33 80 49 80C67 80 79 66 79 48C79 33 68 22 53 21"],
};
const ARROWS = {
  ArrowLeft: { down: 0, right: -1 },
  ArrowRight: { down: 0, right: 1 },
  ArrowUp: { down: -1, right: 0 },
  ArrowDown: { down: 1, right: 0 },
};

function drawnMark(mark) {
  const strokes = STROKES[mark].map((path) => svg("path", { d: path, pathLength: 1 }));
  return svg(
    "svg",
    { class: `mark ${mark}`, viewBox: "0 0 100 100", "aria-hidden": true },
    ...strokes,
  );
}

/* Each line bows a little, as if drawn by hand. */
function gridPath() {
  const right = 100 * rules.width;
  const bottom = 100 * rules.height;
  let path = "";
  for (let x = 100, bow = 2; x < right; x += 100, bow = -bow) {
    path += `M${x + bow / 2} 4Q${x - bow} ${bottom / 2} ${x} ${bottom - 4}`;
  }
  for (let y = 100, bow = 2; y < bottom; y += 100, bow = -bow) {
    path += `M4 ${y + bow / 2}Q${right / 2} ${y - bow} ${right - 4} ${y}`;
  }
  return path;
}

/* A stroke through the streak, which runs a little past the centres of its ends. */
function strikePath(streak) {
  const centre = (cell) => ({ x: rules.column(cell) * 100 + 50, y: rules.row(cell) * 100 + 50 });
  const from = centre(streak[0]);
  const to = centre(streak.at(-1));
  const pastX = 36 * Math.sign(to.x - from.x);
  const pastY = 36 * Math.sign(to.y - from.y);
  return `M${from.x - pastX} ${from.y - pastY}L${to.x + pastX} ${to.y + pastY}`;
}

function layer(name, path) {
  const viewBox = `0 0 ${100 * rules.width} ${100 * rules.height}`;
  return svg("svg", { class: name, viewBox, "aria-hidden": true }, path);
}

/* The arrow that was pressed. With a modifier, an arrow belongs to the browser. */
function arrowOf(event) {
  return event.altKey || event.metaKey || event.ctrlKey ? undefined : ARROWS[event.key];
}

/* It begins with the visible words, which is what voice control listens for. */
function squareLabel(cell, mark, hint, isLast, isWinning) {
  const parts = [`Square ${cell}`];
  if (hint?.text) parts.push(hint.text.replace("\n", " "));
  if (hint?.said) parts.push(hint.said);
  parts.push(mark === "." ? "empty" : mark);
  if (isLast) parts.push("just played");
  if (isWinning) parts.push("in the winning line");
  return parts.join(", ");
}

class Board {
  #root;
  #squares;
  #strike = svg("path");
  #isPicture;

  constructor(root, onPick) {
    this.#root = root;
    this.#isPicture = !onPick;
    this.#squares = rules.cells.map((cell) => this.#newSquare(cell));
    root.classList.add("board");
    root.style.setProperty("--width", rules.width);
    root.style.setProperty("--height", rules.height);
    root.style.setProperty("--longer", Math.max(rules.width, rules.height));
    root.setAttribute("role", this.#isPicture ? "img" : "group");
    root.append(
      ...this.#squares,
      layer("grid", svg("path", { d: gridPath() })),
      layer("strike", this.#strike),
    );
    if (this.#isPicture) return;
    root.setAttribute("aria-label", "Board");
    this.#squares.forEach((square, cell) => {
      onPress(square, () => onPick(cell));
      square.addEventListener("keydown", (event) => this.#moveFocus(cell, event));
    });
  }

  #newSquare(cell) {
    const number = html("span", { class: "cell-number" }, cell);
    const markHolder = html("span");
    const hint = html("span", { class: "hint" });
    const tag = this.#isPicture ? "span" : "button";
    return html(tag, { class: "square", "data-cell": cell }, number, " ", markHolder, hint);
  }

  #moveFocus(cell, event) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    this.focus(rules.cellAway(cell, arrow.down, arrow.right) ?? cell);
  }

  focus(cell, options) {
    this.#squares[cell].focus(options);
  }

  /* `open` lists the squares that can be picked. `hints` maps a square to {text, tone, said}. */
  show(board, { last, open = [], hints = {} } = {}) {
    const streak = rules.winningStreak(board);
    const worthSaying = [];
    this.#squares.forEach((square, cell) => {
      const mark = board[cell];
      this.#paint(square, mark, hints[cell], cell === last);
      const label = squareLabel(cell, mark, hints[cell], cell === last, streak?.includes(cell));
      if (mark !== "." || hints[cell]) worthSaying.push(label);
      if (this.#isPicture) return;
      square.setAttribute("aria-label", label);
      enable(square, open.includes(cell));
    });
    this.#strike.setAttribute("d", streak ? strikePath(streak) : "");
    if (this.#isPicture) {
      this.#root.setAttribute("aria-label", worthSaying.join("; ") || "An empty board");
    }
  }

  #paint(square, mark, hint, isLast) {
    const [, markHolder, hintBox] = square.children;
    if (square.dataset.holds !== mark) {
      square.dataset.holds = mark;
      markHolder.replaceChildren(mark === "." ? "" : drawnMark(mark));
    }
    square.classList.toggle("last", isLast);
    hintBox.className = `hint ${hint?.tone ?? ""}`;
    setText(hintBox, hint?.text ?? "");
  }
}
