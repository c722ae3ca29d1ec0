/* One side's recorded strategy, in the form that excerpt.py describes. */
class StrategyRecord {
  #entries = new Map();
  #excerpt;

  constructor(excerpt) {
    this.#excerpt = excerpt;
    this.side = excerpt.side;
    this.isCountable = excerpt.countable;
    this.isWhole = excerpt.depth === null;
    for (const entry of excerpt.entries.split(" ")) {
      const board = entry.slice(0, rules.cells.length).replace(/[^XO]/g, ".");
      this.#entries.set(board, entry);
    }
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
