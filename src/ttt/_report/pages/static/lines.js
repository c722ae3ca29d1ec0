/* The lines of play through one side's record. */
class RecordedLines {
  #counted = new Map();

  constructor(record) {
    this.record = record;
  }

  /* The ways on from a board. `isMissing` means that the record has no answer there. */
  options(board) {
    if (rules.isOver(board)) return { cells: [] };
    if (rules.toMove(board) !== this.record.side) return { cells: rules.free(board) };
    const answer = this.record.answer(board);
    if (!answer) return { cells: [], isMissing: true };
    const isForced = answer.cells.length === 1 && !answer.fault;
    return { cells: answer.cells, fault: answer.fault, isEnginesTurn: true, isForced };
  }

  /* A run from any position starts from all but those that are already lost. */
  isAlreadyLost(board) {
    const holdsEveryStart = DATA.fromAny && !DATA.isShard && this.record.isWhole;
    return holdsEveryStart && Boolean(this.options(board).isMissing);
  }

  /* How the lines from a board end. `missing` counts those that run out of the record. */
  count(board) {
    if (!this.#counted.has(board)) this.#counted.set(board, this.#countAfresh(board));
    return this.#counted.get(board);
  }

  #countAfresh(board) {
    const lines = { won: 0, drawn: 0, lost: 0, faults: 0, missing: 0 };
    if (rules.isOver(board)) return { ...lines, [this.#outcome(board)]: 1 };
    const { cells, fault, isMissing } = this.options(board);
    if (fault) lines.faults = 1;
    if (isMissing) lines.missing = 1;
    for (const cell of cells) {
      const further = this.count(rules.play(board, cell));
      for (const outcome of Object.keys(lines)) lines[outcome] += further[outcome];
    }
    return lines;
  }

  #outcome(board) {
    const winner = rules.winner(board);
    if (!winner) return "drawn";
    return winner === this.record.side ? "won" : "lost";
  }
}
