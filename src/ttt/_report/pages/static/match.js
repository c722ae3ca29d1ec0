/* One game against a record. The machine answers as soon as it is its turn. */
class Match {
  /* A guided match follows the verifier's bad line, and holds a random engine to it. */
  constructor(record, moves = [], isGuided = false) {
    this.record = record;
    this.you = rules.other(record.side);
    this.moves = moves;
    this.guide = isGuided ? DATA.failures[record.side] : undefined;
    this.fault = null;
    this.#answer();
  }

  get board() {
    return rules.after(this.moves);
  }

  get isOver() {
    return Boolean(this.fault) || rules.isOver(this.board);
  }

  get open() {
    return this.isOver ? [] : rules.free(this.board);
  }

  get hasLeftTheLine() {
    if (!this.guide) return false;
    return this.moves.some((cell, ply) => cell !== this.guide.moves[ply]);
  }

  /* The square that the guide wants you to take, or undefined. */
  get advice() {
    return this.isOver ? undefined : this.#nextOnTheLine();
  }

  /* What the machine could do on its last turn, and what it chose. */
  get lastTurn() {
    if (this.fault) return { answer: this.record.answerAfter(this.moves), chosen: FAULT };
    const ply = this.#lastPlyOf(this.record.side);
    if (ply < 0) return null;
    return { answer: this.record.answerAfter(this.moves.slice(0, ply)), chosen: this.moves[ply] };
  }

  get youHaveMoved() {
    return this.#lastPlyOf(this.you) >= 0;
  }

  play(cell) {
    this.moves.push(cell);
    this.#answer();
  }

  undo() {
    this.moves = this.moves.slice(0, this.#lastPlyOf(this.you));
    this.fault = null;
  }

  rejoinTheLine() {
    while (this.hasLeftTheLine) this.moves.pop();
    this.fault = null;
    this.#answer();
  }

  /* What your move is worth to the machine under perfect play: w, d or l. */
  worth(cell) {
    const board = rules.play(this.board, cell);
    if (rules.isOver(board)) return rules.winner(board) ? "l" : "d";
    const { values } = this.record.answer(board);
    return ["w", "d", "l"].find((value) => values.includes(value));
  }

  /* A line that has no more moves ends in a fault. */
  #nextOnTheLine() {
    if (!this.guide || this.hasLeftTheLine) return undefined;
    return this.guide.moves[this.moves.length] ?? FAULT;
  }

  #lastPlyOf(mark) {
    return this.moves.findLastIndex((_, ply) => (ply % 2 === 0 ? "X" : "O") === mark);
  }

  #answer() {
    const board = this.board;
    if (rules.isOver(board) || rules.toMove(board) === this.you) return;
    const { cells, fault, weights } = this.record.answerAfter(this.moves);
    const options = fault ? [...cells, FAULT] : cells;
    const onTheLine = this.#nextOnTheLine();
    const choice = options.includes(onTheLine) ? onTheLine : pickAtRandom(options, weights);
    if (choice === FAULT) this.fault = fault;
    else this.moves.push(choice);
  }
}

function pickAtRandom(options, weights = options.map(() => 1)) {
  if (options.length === 1) return options[0];
  let roll = Math.random() * weights.reduce((sum, weight) => sum + weight);
  for (const [index, option] of options.entries()) {
    roll -= weights[index];
    if (roll < 0) return option;
  }
  return options.at(-1);
}
