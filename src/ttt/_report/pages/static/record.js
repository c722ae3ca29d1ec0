/* One side's recorded strategy, in the form that excerpt.py describes. */
class StrategyRecord {
  #entries = new Map();
  #source;

  constructor(source) {
    this.#source = source;
    this.side = source.side;
    this.countable = source.countable;
    for (const entry of source.entries.split(" ")) {
      this.#entries.set(entry.slice(0, rules.cells.length).replace(/[^XO]/g, "."), entry);
    }
  }

  /* What the engine may do on a board, or undefined if the page does not hold that board. */
  answer(board) {
    const entry = this.#entries.get(board);
    if (!entry) return undefined;
    const [, letters, fault, chances] = entry.match(/^(\w+)(?:!(\d+))?(?:~(\d+))?$/);
    return {
      cells: rules.cells.filter((cell) => "WDLU".includes(letters[cell])),
      values: letters.toLowerCase(),
      fault: this.#source.faults[fault],
      weights: this.#source.chances[chances]?.split(" ").map(Number),
    };
  }
}

const records = Object.fromEntries(
  Object.entries(DATA.records).map(([side, source]) => [side, new StrategyRecord(source)]),
);
