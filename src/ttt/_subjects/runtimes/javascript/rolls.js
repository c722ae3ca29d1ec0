// Makes Math.random follow a script, in a function, a console game and a page alike.
// `_model/choices.py` explains scripts. `placeholders.js` must have run first.
//
// Math.random() is k / 2**53 for a whole k. A roll starts as the whole range of k. Scaling keeps
// their order, so each outcome of a comparison or a rounding is one stretch of that range:
//
//     Math.random() * 3    0 ---------- 1 ---------- 2 ---------- 3
//     Math.floor(...)      |     0      |     1      |     2      |
(() => {
  "use strict";
  const BITS = 53;
  const GRID = 2 ** BITS;
  const MOST_LISTED = 200; // a turn with more rolls is repeated by its script instead
  const SAMPLED = "a random number that is not just scaled, compared and rounded";
  const { Placeholder, operators, plain, prefixes } = __ttt;
  const { floor, random, sign, trunc } = Math;
  const realParseInt = parseInt;

  let turn = null;
  let exploration = null;

  /** One run, in which the script picks an outcome wherever a roll has several. */
  class Exploration {
    /** Holds "number" or "text" once a roll has become one, whose outcomes cannot be listed. */
    sampledAs = new Set();
    /** Once this is set, every roll is an ordinary random number. */
    gaveUp = false;
    ranges = [];

    roll() {
      const range = new Range();
      this.ranges.push(range);
      return this.gaveUp ? range.pick() / GRID : new Roll(range, (k) => k / GRID);
    }

    /** How likely this run is, as a numerator and a denominator. */
    chance() {
      const sizes = this.ranges.map(({ low, high, isRepeat }) => (isRepeat ? 0 : high - low));
      const numerator = sizes.reduce((product, size) => product * BigInt(size), 1n);
      return [numerator, 1n << BigInt(BITS * this.ranges.length)];
    }
  }

  /** The k that one roll may still be: from `low` up to, and without, `high`. */
  class Range {
    low = 0;
    high = GRID;
    isRepeat = false;
    madeIn = exploration;

    middle() {
      return this.low + floor((this.high - this.low) / 2);
    }

    /** Branch on a whole-number outcome that only rises, or only falls, with k. */
    split(outcome) {
      __ttt.beforeRoll();
      const first = outcome(this.low);
      const last = outcome(this.high - 1);
      if (this.madeIn !== exploration || !Number.isSafeInteger(last - first)) {
        return outcome(this.sample("number"));
      }
      if (first === last) return first;
      exploration.gaveUp ||= isCapped();
      if (exploration.gaveUp) return outcome(this.pick());
      const width = Math.abs(last - first) + 1;
      const wanted = Math.min(turn.numbers.shift() ?? 0, width - 1);
      turn.widths.push(width);
      turn.branches *= width;
      const rank = (k) => Math.abs(outcome(k) - first);
      const evenStep = (this.high - this.low) / width;
      const guess = this.low + wanted * evenStep;
      this.low = firstNear(guess, this.low, this.high - 1, (k) => rank(k) >= wanted);
      // Where no k gives the wanted outcome, this run repeats the next one.
      const reached = rank(this.low);
      this.isRepeat ||= reached !== wanted;
      this.high = firstNear(guess + evenStep, this.low, this.high, (k) => rank(k) > reached);
      return outcome(this.low);
    }

    pick() {
      this.low += floor(turn.spare() * (this.high - this.low));
      this.high = this.low + 1;
      return this.low;
    }

    sample(type) {
      exploration?.sampledAs.add(type);
      return this.pick();
    }
  }

  /** The first whole number from `low` for which `holds`, or else `high`. */
  function firstWhere(low, high, holds) {
    while (low < high) {
      const middle = low + floor((high - low) / 2);
      if (holds(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The same, but quick where a guess is nearly right, as it is in a shuffle. */
  function firstNear(guess, low, high, holds) {
    const from = Math.max(low, floor(guess) - 4);
    const to = Math.min(high, floor(guess) + 4);
    const isBetween = from <= to && (from === low || !holds(from)) && (to === high || holds(to));
    return isBetween ? firstWhere(from, to, holds) : firstWhere(low, high, holds);
  }

  /** A number that has no value yet: `at(k)`, for some k in the range. */
  class Roll extends Placeholder {
    constructor(range, at) {
      super();
      this.range = range;
      this.at = at;
    }

    /** The whole number that `round` makes of it. */
    rounded(round) {
      return this.range.split((k) => round(this.at(k)));
    }

    plain(type = "number") {
      return this.at(this.range.sample(type));
    }

    peek() {
      return this.at(this.range.middle());
    }

    /** An object is always truthy, so a roll must first be told apart from zero. */
    tested() {
      return this.rounded(sign) === 0 ? 0 : this;
    }

    prefix(symbol) {
      if (symbol === "~") return ~this.rounded(trunc);
      return new Roll(this.range, (k) => prefixes[symbol](this.at(k)));
    }

    operate(symbol, a, b) {
      const other = this === a ? b : a;
      const operator = operators[symbol];
      const apply = (value) => (this === a ? operator(value, b) : operator(a, value));
      if (typeof other === "string" && symbol === "+") return apply(this.plain("text"));
      if (typeof other !== "number" || Number.isNaN(other)) return operator(plain(a), plain(b));
      if (ORDERINGS.has(symbol)) return this.rounded((value) => Number(apply(value))) === 1;
      const side = (value) => sign(value - other);
      if (EQUALITIES.has(symbol)) return operator(this.rounded(side), 0);
      if (!ARITHMETIC.has(symbol)) return apply(this.rounded(trunc)); // as bitwise operators do
      const keepsOrder = Number.isFinite(other) && (symbol !== "/" || (this === a && other !== 0));
      return keepsOrder ? new Roll(this.range, (k) => apply(this.at(k))) : apply(this.plain());
    }

    [Symbol.toPrimitive](hint) {
      return this.plain(hint === "string" ? "text" : "number");
    }

    toJSON() {
      return this.plain();
    }
  }
  for (const name of Object.getOwnPropertyNames(Number.prototype)) {
    if (name === "constructor") continue;
    Roll.prototype[name] = function (...options) {
      return this.plain(name === "valueOf" ? "number" : "text")[name](...options);
    };
  }

  const ARITHMETIC = new Set(["+", "-", "*", "/"]);
  const ORDERINGS = new Set(["<", "<=", ">", ">="]);
  const EQUALITIES = new Set(["==", "!=", "===", "!=="]);

  /** parseInt reads a number's text, and below 1e-6 that is "5e-7", which it takes for 5. */
  function parseRoll(roll) {
    const side = roll.rounded((value) => Number(value > -1e-6) + Number(value >= 1e-6));
    const isTiny = side === 1;
    if (!isTiny) return roll.rounded(trunc);
    return roll.rounded((value) => trunc(value * 1e7)) || realParseInt(Number(roll));
  }

  for (const holder of [globalThis, Number]) {
    holder.parseInt = (value, radix) => {
      const isDecimal = (radix ?? 10) === 10;
      return value instanceof Roll && isDecimal ? parseRoll(value) : realParseInt(value, radix);
    };
  }

  // What `typeof` is rewritten to call.
  __ttt.ofSameType = (value) => (value instanceof Roll ? 0 : plain(value));
  __ttt.typeOfName = (type, read) => (type === "object" ? typeof __ttt.ofSameType(read()) : type);

  /** Numbers for the rolls that a script leaves open. The same script gives the same ones. */
  __ttt.sparesFor = (script) => {
    let state = 0;
    for (const letter of script) state = (Math.imul(state, 31) + letter.charCodeAt(0)) | 0;
    return () => {
      state = (state + 0x9e3779b9) | 0;
      let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
      return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
    };
  };

  const isCapped = () => turn.branches > turn.mostBranches;

  // A host may replace these two. The second gives the rolls that come before the first turn.
  __ttt.beforeRoll = () => {};
  __ttt.earlyRoll = random;

  Math.random = () => {
    __ttt.beforeRoll();
    if (!turn) return __ttt.earlyRoll();
    if (exploration) return exploration.roll();
    turn.values.push((turn.numbers.shift() ?? turn.spare()) % 1);
    return turn.values.at(-1);
  };

  /** Begins a turn. A whole program `keepsRolls`, since it may take one now and use it later. */
  __ttt.follow = (script, mostBranches, keepsRolls = false) => {
    if (!script.startsWith("e")) exploration = null;
    else if (!keepsRolls || !exploration || exploration.gaveUp) exploration = new Exploration();
    exploration?.sampledAs.clear();
    const words = script.startsWith("s") ? [] : script.replace(/^e/, "").split(",");
    const numbers = words.filter(Boolean).map(Number);
    turn = { script, numbers, mostBranches, branches: 1, widths: [], values: [] };
    turn.spare = __ttt.sparesFor(script);
    turn.earlierRolls = exploration?.ranges.length;
    return exploration;
  };

  /** What the turn has rolled so far. */
  __ttt.taken = () => {
    const ranges = exploration?.ranges.slice(turn.earlierRolls);
    const values = ranges ? ranges.map((range) => range.middle() / GRID) : turn.values;
    return {
      script: values.length > MOST_LISTED ? turn.script : values.join(","),
      widths: [...turn.widths],
      capped: isCapped(),
      unseen_source: exploration?.sampledAs.size ? SAMPLED : "",
    };
  };
})();
