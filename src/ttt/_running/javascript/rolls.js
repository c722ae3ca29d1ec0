// Puts Math.random under ttt's control, under node or in a page. `rolls.py` rewrites the code
// that uses it.
//
// Math.random() is k / 2**53 for a whole k. A roll starts as the whole range of k. Scaling keeps
// their order, so each outcome of a comparison or a rounding is one stretch of that range:
//
//     Math.random() * 3    0 ---------- 1 ---------- 2 ---------- 3
//     Math.floor(...)      |     0      |     1      |     2      |
(() => {
  "use strict";
  const GRID = 2 ** 53;
  const { floor, random, sign, trunc } = Math;
  const realParseInt = parseInt;

  let nextRoll = random;
  let current = null;

  /** One run, in which `choose(width)` picks an outcome wherever a roll has several. */
  class Exploration {
    widths = [];
    /** Holds "number" or "text" once a roll has become one, whose outcomes cannot be listed. */
    sampledAs = new Set();
    /** Whether `choose` gave null, after which every roll is an ordinary random number. */
    gaveUp = false;
    ranges = [];

    constructor(choose, spare) {
      this.choose = choose;
      this.spare = spare;
    }

    roll() {
      const range = new Range(this);
      this.ranges.push(range);
      return this.gaveUp ? range.pick() / GRID : new Roll(range, (k) => k / GRID);
    }

    /** Numbers for Math.random to return, in order, that repeat this run. */
    values() {
      return this.ranges.map((range) => range.middle() / GRID);
    }

    /** How likely this run is, as a numerator and a denominator. */
    chance() {
      const numerator = this.ranges.reduce((product, range) => product * range.weight(), 1n);
      return [numerator, BigInt(GRID) ** BigInt(this.ranges.length)];
    }
  }

  /** The k that one roll may still be: from `low` up to, and without, `high`. */
  class Range {
    low = 0;
    high = GRID;
    isRepeat = false;

    constructor(exploration) {
      this.exploration = exploration;
    }

    middle() {
      return this.low + floor((this.high - this.low) / 2);
    }

    weight() {
      return this.isRepeat ? 0n : BigInt(this.high - this.low);
    }

    /** Branch on a whole-number outcome that only rises, or only falls, with k. */
    split(outcome) {
      const first = outcome(this.low);
      const last = outcome(this.high - 1);
      if (this.exploration !== current || !Number.isSafeInteger(last - first)) {
        return outcome(this.sample("number"));
      }
      if (first === last) return first;
      const width = Math.abs(last - first) + 1;
      const wanted = current.gaveUp ? null : current.choose(width);
      if (wanted === null) {
        current.gaveUp = true;
        return outcome(this.pick());
      }
      current.widths.push(width);
      const rank = (k) => Math.abs(outcome(k) - first);
      this.low = firstWhere(this.low, this.high - 1, (k) => rank(k) >= wanted);
      // Where no k gives the wanted outcome, this run repeats the next one.
      const reached = rank(this.low);
      this.isRepeat ||= reached !== wanted;
      this.high = firstWhere(this.low, this.high, (k) => rank(k) > reached);
      return outcome(this.low);
    }

    pick() {
      this.low += floor(this.exploration.spare() * (this.high - this.low));
      this.high = this.low + 1;
      return this.low;
    }

    sample(type) {
      current?.sampledAs.add(type);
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

  /** A number that has no value yet: `at(k)`, for some k in the range. */
  class Roll {
    constructor(range, at) {
      this.range = range;
      this.at = at;
    }

    outcome(of) {
      return this.range.split((k) => of(this.at(k)));
    }

    sample(type) {
      return this.at(this.range.sample(type));
    }

    [Symbol.toPrimitive](hint) {
      return this.sample(hint === "string" ? "text" : "number");
    }

    toJSON() {
      return Number(this);
    }
  }
  for (const name of Object.getOwnPropertyNames(Number.prototype)) {
    if (name === "constructor") continue;
    Roll.prototype[name] = function (...options) {
      return this.sample(name === "valueOf" ? "number" : "text")[name](...options);
    };
  }

  const isRoll = (value) => value instanceof Roll;
  const either = (a, b) => a instanceof Roll || b instanceof Roll;
  const numberOf = (value) => (isRoll(value) ? Number(value) : value);

  /** An operator's meaning for a roll and a plain number. With anything else the roll is sampled. */
  function forRolls(meaning) {
    return (operate, a, b) => {
      const [roll, other] = isRoll(a) ? [a, b] : [b, a];
      if (typeof other !== "number" || Number.isNaN(other)) {
        return operate(numberOf(a), numberOf(b));
      }
      const apply = (value) => (roll === a ? operate(value, other) : operate(other, value));
      return meaning(roll, apply, other);
    };
  }

  const scale = forRolls((roll, apply, other) => {
    if (!Number.isFinite(other)) return apply(Number(roll));
    return new Roll(roll.range, (k) => apply(roll.at(k)));
  });
  const order = forRolls((roll, apply) => roll.outcome((value) => Number(apply(value))) === 1);
  const equate = forRolls((roll, apply, other) => {
    const side = roll.outcome((value) => sign(value - other));
    return apply(side === 0 ? other : Number.NaN);
  });
  const bitwise = forRolls((roll, apply) => apply(roll.outcome(trunc)));

  function divide(a, b) {
    if (isRoll(b) || b === 0) return numberOf(a) / numberOf(b);
    return scale(operators["/"], a, b);
  }

  function add(a, b) {
    const isText = typeof a === "string" || typeof b === "string";
    return isText ? `${a}${b}` : scale(operators["+"], a, b);
  }

  // Each is written out, so that V8 can inline it into an engine's hot loops.
  const operators = {
    "+": (a, b) => (either(a, b) ? add(a, b) : a + b),
    "-": (a, b) => (either(a, b) ? scale(operators["-"], a, b) : a - b),
    "*": (a, b) => (either(a, b) ? scale(operators["*"], a, b) : a * b),
    "/": (a, b) => (either(a, b) ? divide(a, b) : a / b),
    "<": (a, b) => (either(a, b) ? order(operators["<"], a, b) : a < b),
    "<=": (a, b) => (either(a, b) ? order(operators["<="], a, b) : a <= b),
    ">": (a, b) => (either(a, b) ? order(operators[">"], a, b) : a > b),
    ">=": (a, b) => (either(a, b) ? order(operators[">="], a, b) : a >= b),
    "==": (a, b) => (either(a, b) ? equate(operators["=="], a, b) : a == b),
    "!=": (a, b) => (either(a, b) ? equate(operators["!="], a, b) : a != b),
    "===": (a, b) => (either(a, b) ? equate(operators["==="], a, b) : a === b),
    "!==": (a, b) => (either(a, b) ? equate(operators["!=="], a, b) : a !== b),
    "|": (a, b) => (either(a, b) ? bitwise(operators["|"], a, b) : a | b),
    "^": (a, b) => (either(a, b) ? bitwise(operators["^"], a, b) : a ^ b),
    "<<": (a, b) => (either(a, b) ? bitwise(operators["<<"], a, b) : a << b),
    ">>": (a, b) => (either(a, b) ? bitwise(operators[">>"], a, b) : a >> b),
    ">>>": (a, b) => (either(a, b) ? bitwise(operators[">>>"], a, b) : a >>> b),
  };

  const prefixes = {
    "-": (value) => (isRoll(value) ? operators["*"](value, -1) : -value),
    "+": (value) => (isRoll(value) ? value : +value),
    "~": (value) => ~(isRoll(value) ? value.outcome(trunc) : value),
  };

  /** parseInt reads a number's text, and below 1e-6 that is "5e-7", which it takes for 5. */
  function parseRoll(roll) {
    const side = roll.outcome((value) => Number(value > -1e-6) + Number(value >= 1e-6));
    const isTiny = side === 1;
    if (!isTiny) return roll.outcome(trunc);
    return roll.outcome((value) => trunc(value * 1e7)) || realParseInt(Number(roll));
  }

  function replace(holder, name, makeFromOriginal) {
    if (!holder[name]) return;
    Object.defineProperty(holder, name, { value: makeFromOriginal(holder[name]) });
  }

  replace(Math, "random", () => () => nextRoll());
  for (const name of ["floor", "ceil", "round", "trunc", "sign"]) {
    replace(Math, name, (round) => (value) => (isRoll(value) ? value.outcome(round) : round(value)));
  }
  for (const name of ["isFinite", "isInteger", "isSafeInteger"]) {
    replace(Number, name, (test) => (value) => test(numberOf(value)));
  }
  for (const holder of [globalThis, Number]) {
    replace(holder, "parseInt", () => (value, radix) => {
      const isDecimal = (radix ?? 10) === 10;
      return isRoll(value) && isDecimal ? parseRoll(value) : realParseInt(value, radix);
    });
  }
  for (const name of ["sort", "toSorted"]) {
    replace(Array.prototype, name, (sort) => {
      return function (compare) {
        if (typeof compare !== "function") return sort.call(this, compare);
        return sort.call(this, (a, b) => {
          const answer = compare(a, b);
          if (!isRoll(answer)) return answer;
          // V8 asks only whether the answer is below zero. A test holds it to that.
          return operators["<"](answer, 0) ? -1 : 1;
        });
      };
    });
  }

  const hooks = {
    /** From now on rolls have no value until `choose` gives them one. Returns the Exploration. */
    explore(choose, spare = random) {
      current = new Exploration(choose, spare);
      nextRoll = () => current.roll();
      return current;
    },
    /** From now on Math.random returns what `next` does. */
    rollWith(next) {
      current = null;
      nextRoll = next;
    },
    /** A value that a roll may have, for a use that cannot matter, such as a delay. */
    peek: (value) => (isRoll(value) ? value.at(value.range.middle()) : value),

    // What the rewritten code calls.
    operators,
    prefixes,
    numberOf,
    /** An object is always truthy, so a roll must first be told apart from zero. */
    tested: (value) => (isRoll(value) && value.outcome(sign) === 0 ? 0 : value),
    ofSameType: (value) => (isRoll(value) ? 0 : value),
    typeOfName: (type, read) => (type === "object" && isRoll(read()) ? "number" : type),
  };
  Object.defineProperty(globalThis, "__ttt", { value: hooks });
})();
