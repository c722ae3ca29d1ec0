/* Follows any line through a record. The reader moves for the opponent, and picks among the
   engine's moves where it has several. */
class Explorer {
  #section;
  #board;
  #buttons;
  #linesByStart = {};
  #lines;
  #moves;

  constructor(section) {
    this.#section = section;
    this.#board = new Board(section.querySelector(".stage"), (cell) =>
      this.#go([...this.#moves, cell]),
    );
    this.#buttons = wireButtons(section, {
      back: () => this.#go(this.#moves.slice(0, this.#lastChoice())),
      restart: () => this.open(this.#side),
    });
    for (const button of section.querySelectorAll("[data-side]")) {
      onPress(button, () => this.openWhereItFails(button.dataset.side));
    }
    section.querySelector("form")?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#openTyped(event.target.elements.board.value);
    });
  }

  open(side, start = rules.empty, moves = []) {
    this.#linesByStart[side + start] ??= new RecordedLines(records[side], start);
    this.#lines = this.#linesByStart[side + start];
    showChosenSide(this.#section, side);
    this.#go(moves);
  }

  /* At the start of its bad line, since the empty board may not lead to a set-up position. */
  openWhereItFails(side) {
    this.open(side, DATA.failures[side]?.start);
  }

  focus() {
    this.#section.scrollIntoView();
    this.#board.focus(0);
  }

  get #side() {
    return this.#lines.record.side;
  }

  #openTyped(text) {
    const board = text
      .toUpperCase()
      .replace(/[_-]/g, ".")
      .replace(/[/|\s]/g, "");
    const record = Object.values(records).find((each) => each.answer(board));
    if (record) {
      this.open(record.side, board);
      return;
    }
    const advice = "Type one, row by row, on which the engine is to move and has not already lost.";
    this.#say(".caption", `That board is not in the record. ${advice}`);
  }

  #say(selector, text) {
    this.#section.querySelector(selector).textContent = text;
  }

  /* The last ply at which the reader chose, or -1. */
  #lastChoice() {
    const optionsAt = (ply) => this.#lines.options(this.#moves.slice(0, ply));
    return this.#moves.findLastIndex((_, ply) => !optionsAt(ply).isForced);
  }

  #countsFrom(board) {
    if (!this.#lines.record.isCountable) {
      return "The record is too large to count here, so no square is marked as a way to beat it.";
    }
    const { won, drawn, lost, faults, missing } = this.#lines.count(this.#moves);
    if (rules.isOver(board) || missing > 0) return "";
    const grouped = (number) => number.toLocaleString("en");
    const parts = [`${grouped(won)} won`, `${grouped(drawn)} drawn`, `${grouped(lost)} lost`];
    if (faults > 0) parts.push(`${grouped(faults)} ended by a crash or an illegal move`);
    const scope = DATA.fromAny ? " The counts at the top add up every set-up position." : "";
    return `Lines from this board: ${parts.join(", ")}.${scope}`;
  }

  #warning(moves) {
    if (this.#lines.isAlreadyLost(moves)) return "already\nlost";
    if (!this.#lines.record.isCountable) return "";
    const { lost, faults } = this.#lines.count(moves);
    if (lost > 0) return "it can\nlose";
    return faults > 0 ? "it can\nfail" : "";
  }

  #hint(cell, isEnginesTurn) {
    const warning = this.#warning([...this.#moves, cell]);
    if (!isEnginesTurn) return { text: warning, tone: "bad" };
    return { text: warning || "may\ntake", tone: "target", said: "a move of the engine" };
  }

  #caption(board, options) {
    if (this.#lines.isAlreadyLost(this.#moves)) {
      return "This position is already lost, whatever the engine does, so it was not asked.";
    }
    if (options.isMissing) return "This page holds no answer for this position.";
    if (options.isEnginesTurn) return this.#enginesChoices(options);
    const engineMovedLast = this.#moves.length > 0 && rules.toMove(board) !== this.#side;
    const took = engineMovedLast
      ? `The engine takes ${DATA.squareNames[this.#moves.at(-1)]}. `
      : "";
    const winner = rules.winner(board);
    if (winner === this.#side) return `${took}It has won.`;
    if (winner) return "The engine has lost.";
    return rules.isOver(board) ? `${took}A draw.` : `${took}Pick the opponent’s move.`;
  }

  #enginesChoices({ cells, fault }) {
    if (cells.length === 0) return `Here the engine ${fault}`;
    const choice = `The engine may take ${cells.join(" or ")}. Pick one.`;
    return fault ? `${choice} Or it ${fault}` : choice;
  }

  #path() {
    const { start } = this.#lines;
    const origin = start === rules.empty ? "" : `From the set-up position “${start}”. `;
    const moves =
      this.#moves.length > 0 ? `Moves so far: ${this.#moves.join(" ")}` : "No moves yet.";
    return origin + moves;
  }

  #go(moves) {
    const board = rules.after(moves, this.#lines.start);
    const options = this.#lines.options(moves);
    if (options.isForced) {
      this.#go([...moves, options.cells[0]]);
      return;
    }
    this.#moves = moves;
    const hints = {};
    for (const cell of options.cells) hints[cell] = this.#hint(cell, options.isEnginesTurn);
    this.#board.show(board, { last: moves.at(-1), open: options.cells, hints });
    this.#say(".caption", this.#caption(board, options));
    this.#say(".counts", this.#countsFrom(board));
    this.#say(".path", this.#path());
    enable(this.#buttons.back, this.#lastChoice() >= 0);
  }
}
