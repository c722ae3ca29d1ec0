/* The one board widget. With `onPick` its squares are buttons; without, it is a picture. */
const STROKES = {
  X: ["M25 23Q47 46 77 78", "M76 22Q52 46 24 77"],
  O: ["M53 21C35 20 21 34 21 52C21 69 33 80 49 80C67 80 79 66 79 48C79 33 68 22 53 21"],
};

const drawnMark = (mark) =>
  svg("svg", { class: `mark ${mark}`, viewBox: "0 0 100 100", "aria-hidden": true },
    ...STROKES[mark].map((d) => svg("path", { d, pathLength: 1 })));

class Board {
  #root; #squares; #strike; #isPicture;

  constructor(root, onPick) {
    const { width, height } = rules;
    const layer = (name, ...paths) =>
      svg("svg", { class: name, viewBox: `0 0 ${100 * width} ${100 * height}`, "aria-hidden": true }, ...paths);
    this.#root = root;
    this.#isPicture = !onPick;
    this.#strike = svg("path");
    this.#squares = rules.cells.map((cell) =>
      html(onPick ? "button" : "span", { class: "square", "data-cell": cell },
        html("span", { class: "cell-number" }, cell), " ", html("span"), html("span", { class: "hint" })));
    root.classList.add("board");
    root.style.cssText = `--width:${width};--height:${height};--longer:${Math.max(width, height)}`;
    root.setAttribute("role", onPick ? "group" : "img");
    root.append(...this.#squares, layer("grid", svg("path", { d: Board.#grid() })), layer("strike", this.#strike));
    if (onPick) {
      root.setAttribute("aria-label", "Board");
      this.#squares.forEach((square, cell) => onPress(square, () => onPick(cell)));
      root.addEventListener("keydown", (event) => this.#moveFocus(event));
    }
  }

  /* Each line bows a little, as if drawn by hand. */
  static #grid() {
    const [right, bottom] = [100 * rules.width, 100 * rules.height];
    let path = "";
    for (let x = 100, bow = 2; x < right; x += 100, bow = -bow) {
      path += `M${x + bow / 2} 4Q${x - bow} ${bottom / 2} ${x} ${bottom - 4}`;
    }
    for (let y = 100, bow = 2; y < bottom; y += 100, bow = -bow) {
      path += `M4 ${y + bow / 2}Q${right / 2} ${y - bow} ${right - 4} ${y}`;
    }
    return path;
  }

  static #through(line) {
    const centre = (cell) => [(cell % rules.width) * 100 + 50, Math.floor(cell / rules.width) * 100 + 50];
    const [[x1, y1], [x2, y2]] = [centre(line[0]), centre(line.at(-1))];
    const [dx, dy] = [36 * Math.sign(x2 - x1), 36 * Math.sign(y2 - y1)];
    return `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}`;
  }

  #moveFocus(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rules.width, ArrowDown: rules.width }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#squares[this.#squares.indexOf(event.target) + step]?.focus();
  }

  focus(cell) {
    this.#squares[cell].focus();
  }

  /* `open` lists the squares that can be picked. `hints` maps a square to {text, tone, said}. */
  show(board, { last, open = [], hints = {} } = {}) {
    const line = rules.winningLine(board);
    const labels = this.#squares.map((square, cell) => {
      const [, holder, hintBox] = square.children;
      const [mark, hint] = [board[cell], hints[cell]];
      if (square.dataset.holds !== mark) {
        square.dataset.holds = mark;
        holder.replaceChildren(mark === "." ? "" : drawnMark(mark));
      }
      square.classList.toggle("last", cell === last);
      hintBox.className = `hint ${hint?.tone ?? ""}`;
      setText(hintBox, hint?.text ?? "");
      const label = [ // it begins with the visible words, which is what voice control listens for
        `Square ${cell}`, hint?.text.replace("\n", " "), hint?.said, mark === "." ? "empty" : mark,
        cell === last && "just played", line?.includes(cell) && "in the winning line",
      ].filter(Boolean).join(", ");
      if (!this.#isPicture) {
        square.setAttribute("aria-label", label);
        enable(square, open.includes(cell));
      }
      return mark === "." && !hint ? "" : label;
    });
    this.#strike.setAttribute("d", line ? Board.#through(line) : "");
    if (this.#isPicture) {
      this.#root.setAttribute("aria-label", labels.filter(Boolean).join("; ") || "An empty board");
    }
  }
}
