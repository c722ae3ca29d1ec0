/* One game against a record. The machine answers as soon as it is its turn. */
const FAULT = -1;

class Match {
  /* Along a `script`, a bad line from the verifier, a random engine is held to that line. */
  constructor(record, moves = [], script = null) {
    Object.assign(this, { record, moves, script, fault: null, you: rules.other(record.side) });
    this.#answer();
  }

  get board() { return rules.after(this.moves); }

  get isOver() { return Boolean(this.fault) || rules.isOver(this.board); }

  get open() { return this.isOver ? [] : rules.free(this.board); }

  /* The script's next move: FAULT at its end, and undefined once play has left it. */
  get scripted() {
    const follows = this.script && this.moves.every((cell, ply) => cell === this.script.moves[ply]);
    return follows ? this.script.moves[this.moves.length] ?? FAULT : undefined;
  }

  /* The board on which the machine last had to choose, and what it chose. */
  get lastTurn() {
    if (this.fault) return { board: this.board, chosen: FAULT };
    const ply = this.#lastPlyOf(this.record.side);
    return ply < 0 ? null : { board: rules.after(this.moves.slice(0, ply)), chosen: this.moves[ply] };
  }

  get canUndo() { return this.#lastPlyOf(this.you) >= 0; }

  play(cell) {
    this.moves.push(cell);
    this.#answer();
  }

  undo() {
    this.moves.length = this.#lastPlyOf(this.you);
    this.fault = null;
  }

  /* What your move is worth to the machine under perfect play: w, d or l. */
  worth(cell) {
    const board = rules.play(this.board, cell);
    if (rules.isOver(board)) return rules.winner(board) ? "l" : "d";
    const { values } = this.record.answer(board);
    return [..."wdl"].find((value) => values.includes(value));
  }

  #lastPlyOf(mark) {
    return this.moves.findLastIndex((_, ply) => "XO"[ply % 2] === mark);
  }

  #answer() {
    const board = this.board;
    if (rules.isOver(board) || rules.toMove(board) === this.you) return;
    const { cells, fault, weights } = this.record.answer(board);
    const options = fault ? [...cells, FAULT] : cells;
    const choice = options.includes(this.scripted) ? this.scripted : drawFrom(options, weights);
    if (choice === FAULT) this.fault = fault;
    else this.moves.push(choice);
  }
}

function drawFrom(options, weights = options.map(() => 1)) {
  let left = Math.random() * weights.reduce((sum, weight) => sum + weight);
  return options.find((_, index) => (left -= weights[index]) < 0) ?? options[0];
}
