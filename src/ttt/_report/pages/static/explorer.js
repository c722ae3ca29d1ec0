/* Follows any line through a record. The reader moves for the opponent, and picks among the
   engine's moves where it has several. */
class Explorer {
  #section; #board; #buttons; #record; #start; #moves;
  #counted = { X: new Map(), O: new Map() };

  constructor(section) {
    this.#section = section;
    this.#board = new Board(section.querySelector(".stage"), (cell) => this.#go([...this.#moves, cell]));
    this.#buttons = actions(section, {
      back: () => this.#go(this.#moves.slice(0, this.#lastChoice())),
      restart: () => this.open(this.#record.side),
    });
    for (const button of section.querySelectorAll("[data-side]")) {
      onPress(button, () => this.open(button.dataset.side));
    }
    section.querySelector("form")?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#openTyped(event.target.elements.board.value);
    });
  }

  open(side, start = rules.empty, moves = []) {
    this.#record = records[side];
    this.#start = start;
    pressSide(this.#section, side);
    this.#go(moves);
  }

  focus() {
    this.#section.scrollIntoView();
    this.#board.focus(0);
  }

  #openTyped(text) {
    const board = text.toUpperCase().replace(/[_-]/g, ".").replace(/[/|\s]/g, "");
    const record = Object.values(records).find((each) => each.answer(board));
    if (record) this.open(record.side, board);
    else this.#say(".caption", "That board is not in the record. Type one, row by row, on which the engine is to move and has not already lost.");
  }

  #say(selector, text) {
    this.#section.querySelector(selector).textContent = text;
  }

  #options(board) {
    if (rules.isOver(board)) return { cells: [] };
    if (rules.toMove(board) !== this.#record.side) return { cells: rules.free(board) };
    const answer = this.#record.answer(board);
    if (!answer) return { cells: [], missing: true };
    return { ...answer, engines: true, forced: answer.cells.length === 1 && !answer.fault };
  }

  #lastChoice() {
    const boardAt = (ply) => rules.after(this.#moves.slice(0, ply), this.#start);
    return this.#moves.findLastIndex((_, ply) => !this.#options(boardAt(ply)).forced);
  }

  /* The lines from a board: [won, drawn, lost, faults]. NaN where the record has a hole. */
  #lines(board) {
    const known = this.#counted[this.#record.side];
    if (!known.has(board)) {
      const { cells, fault, missing } = this.#options(board);
      const lines = [missing ? NaN : 0, 0, 0, fault ? 1 : 0];
      const winner = rules.winner(board);
      if (rules.isOver(board)) lines[!winner ? 1 : winner === this.#record.side ? 0 : 2] = 1;
      for (const cell of cells) this.#lines(rules.play(board, cell)).forEach((n, i) => (lines[i] += n));
      known.set(board, lines);
    }
    return known.get(board);
  }

  #countsFrom(board) {
    if (!this.#record.countable) return "The record is too large to count here, so no square is marked as a way to beat it.";
    const lines = !rules.isOver(board) && this.#lines(board);
    if (!lines || Number.isNaN(lines[0])) return "";
    const [won, drawn, lost, faults] = lines.map((count) => count.toLocaleString("en"));
    return `Lines from here: ${won} won, ${drawn} drawn, ${lost} lost${lines[3] ? `, ${faults} ended by a fault` : ""}.`;
  }

  #hint(board, cell, engines) {
    const [, , lost, faults] = this.#record.countable ? this.#lines(rules.play(board, cell)) : [];
    const danger = lost ? "lose" : faults ? "fail" : "";
    return {
      text: danger ? `it can\n${danger}` : engines ? "may\ntake" : "",
      tone: engines ? "target" : "bad",
      said: engines && "a move of the engine",
    };
  }

  #caption(board, { cells, fault, missing, engines }) {
    const moved = this.#moves.length && rules.toMove(board) !== this.#record.side;
    const took = moved ? `The engine takes ${this.#moves.at(-1)}. ` : "";
    const winner = rules.winner(board);
    if (winner) return took + (winner === this.#record.side ? "It has won." : "The engine has lost.");
    if (rules.isOver(board)) return `${took}A draw.`;
    if (missing) return "This page holds no answer for this position.";
    if (!engines) return `${took}Pick the opponent’s move.`;
    const choice = cells.length ? `The engine may take ${cells.join(" or ")}. Pick one. ` : "";
    return choice + (fault ? `${choice ? "Or it" : "Here the engine"} ${fault}` : "");
  }

  #go(moves) {
    const board = rules.after(moves, this.#start);
    const options = this.#options(board);
    if (options.forced) return this.#go([...moves, options.cells[0]]);
    this.#moves = moves;
    const hints = Object.fromEntries(options.cells.map((cell) => [cell, this.#hint(board, cell, options.engines)]));
    this.#board.show(board, { last: moves.at(-1), open: options.cells, hints });
    this.#say(".caption", this.#caption(board, options));
    this.#say(".counts", this.#countsFrom(board));
    this.#say(".path", moves.length ? `Moves so far: ${moves.join(" ")}` : "No moves yet.");
    enable(this.#buttons.back, this.#lastChoice() >= 0);
  }
}
