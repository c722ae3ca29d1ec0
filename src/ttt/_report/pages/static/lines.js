/* The lines of play through one side's record, from one start. */
class RecordedLines {
  #counted = new Map();

  constructor(record, start) {
    this.record = record;
    this.start = start;
  }

  /* The ways on from these moves. `isMissing` means that the record has no answer there. */
  options(moves) {
    const board = rules.after(moves, this.start);
    if (rules.isOver(board)) return { cells: [] };
    if (rules.toMove(board) !== this.record.side) return { cells: rules.free(board) };
    const answer = this.record.answerAfter(moves, this.start);
    if (!answer) return { cells: [], isMissing: true };
    const isForced = answer.cells.length === 1 && !answer.fault;
    return { cells: answer.cells, fault: answer.fault, isEnginesTurn: true, isForced };
  }

  /* A run from any position starts from all but those that are already lost. */
  isAlreadyLost(moves) {
    const holdsEveryStart = DATA.fromAny && !DATA.isShard && this.record.isWhole;
    return holdsEveryStart && Boolean(this.options(moves).isMissing);
  }

  /* How the lines from these moves end. `missing` counts those that run out of the record. */
  count(moves, board = rules.after(moves, this.start)) {
    const key = this.record.remembers ? moves.join() : board;
    if (!this.#counted.has(key)) this.#counted.set(key, this.#countAfresh(moves, board));
    return this.#counted.get(key);
  }

  #countAfresh(moves, board) {
    const lines = { won: 0, drawn: 0, lost: 0, faults: 0, missing: 0 };
    if (rules.isOver(board)) return { ...lines, [this.#outcome(board)]: 1 };
    const { cells, fault, isMissing } = this.options(moves);
    if (fault) lines.faults = 1;
    if (isMissing) lines.missing = 1;
    for (const cell of cells) {
      const further = this.count([...moves, cell], rules.play(board, cell));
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
