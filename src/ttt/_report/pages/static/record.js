/* One side's recorded strategy, in the form that excerpt.py describes. */
const FAULT = -1; // in the place of a cell: the engine crashes or plays an illegal move

class StrategyRecord {
  #entries = new Map();
  #excerpt;

  constructor(excerpt) {
    this.#excerpt = excerpt;
    this.side = excerpt.side;
    this.isCountable = excerpt.countable;
    this.remembers = Object.keys(excerpt.exceptions).length > 0;
    this.isWhole = excerpt.depth === null;
    for (const entry of excerpt.entries.split(" ")) {
      const board = entry.slice(0, rules.cells.length).replace(/[^XO]/g, ".");
      this.#entries.set(board, entry);
    }
  }

  /* What the engine may do in that game. If it remembers, that is less than the board allows. */
  answerAfter(moves, start = rules.empty) {
    const answer = this.answer(rules.after(moves, start));
    const history = start === rules.empty ? moves : [start, ...moves];
    const replies = this.#excerpt.exceptions[history.join(" ")];
    if (!answer || !replies) return answer;
    const cells = replies.filter((cell) => cell !== FAULT);
    return { ...answer, cells, fault: replies.includes(FAULT) ? answer.fault : undefined };
  }

  /* What the engine may do on a board, or undefined if the page does not hold that board. */
  answer(board) {
    const entry = this.#entries.get(board);
    if (!entry) return undefined;
    const form = /^(?<letters>\w+)(!(?<fault>\d+))?(~(?<chances>\d+))?$/;
    const { letters, fault, chances } = entry.match(form).groups;
    return {
      cells: rules.cells.filter((cell) => "WDLU".includes(letters[cell])),
      values: letters.toLowerCase(),
      fault: this.#excerpt.faults[fault],
      weights: this.#excerpt.chances[chances]?.split(" ").map(Number),
    };
  }
}

const records = {};
for (const [side, excerpt] of Object.entries(DATA.records)) {
  records[side] = new StrategyRecord(excerpt);
}
