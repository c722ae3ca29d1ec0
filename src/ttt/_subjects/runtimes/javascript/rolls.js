// Puts Math.random under ttt's control, under node or in a page. `rewriting/rolls.py`
// rewrites the code that uses it.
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
      return [numerator, 1n << BigInt(BITS * this.ranges.length)];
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
      hooks.listener.beforeRoll();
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
      this.low += floor(this.exploration.spare() * (this.high - this.low));
      this.high = this.low + 1;
      return this.low;
    }

    sample(type) {
      current?.sampledAs.add(type);
      hooks.listener.onSample();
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

  /** An object that takes the place of a value, and that rewritten code treats as that value. */
  class Placeholder {}

  const isPlaceholder = (value) => value instanceof Placeholder;
  const either = (a, b) => a instanceof Placeholder || b instanceof Placeholder;
  const plain = (value) => (isPlaceholder(value) ? value.plain() : value);
  const delegate = (symbol, a, b) => (isPlaceholder(a) ? a : b).operate(symbol, a, b);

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
      if (EQUALITIES.has(symbol))
        return operator(
          this.rounded((value) => sign(value - other)),
          0,
        );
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

  // Each is written out, so that V8 can inline it into an engine's hot loops.
  const operators = {
    "+": (a, b) => (either(a, b) ? delegate("+", a, b) : a + b),
    "-": (a, b) => (either(a, b) ? delegate("-", a, b) : a - b),
    "*": (a, b) => (either(a, b) ? delegate("*", a, b) : a * b),
    "/": (a, b) => (either(a, b) ? delegate("/", a, b) : a / b),
    "<": (a, b) => (either(a, b) ? delegate("<", a, b) : a < b),
    "<=": (a, b) => (either(a, b) ? delegate("<=", a, b) : a <= b),
    ">": (a, b) => (either(a, b) ? delegate(">", a, b) : a > b),
    ">=": (a, b) => (either(a, b) ? delegate(">=", a, b) : a >= b),
    // biome-ignore lint/suspicious/noDoubleEquals: this is the engine's own operator
    "==": (a, b) => (either(a, b) ? delegate("==", a, b) : a == b),
    // biome-ignore lint/suspicious/noDoubleEquals: and so is this
    "!=": (a, b) => (either(a, b) ? delegate("!=", a, b) : a != b),
    "===": (a, b) => (either(a, b) ? delegate("===", a, b) : a === b),
    "!==": (a, b) => (either(a, b) ? delegate("!==", a, b) : a !== b),
    "|": (a, b) => (either(a, b) ? delegate("|", a, b) : a | b),
    "^": (a, b) => (either(a, b) ? delegate("^", a, b) : a ^ b),
    "<<": (a, b) => (either(a, b) ? delegate("<<", a, b) : a << b),
    ">>": (a, b) => (either(a, b) ? delegate(">>", a, b) : a >> b),
    ">>>": (a, b) => (either(a, b) ? delegate(">>>", a, b) : a >>> b),
  };
  const prefixes = {
    "-": (value) => (isPlaceholder(value) ? value.prefix("-") : -value),
    "+": (value) => (isPlaceholder(value) ? value.prefix("+") : +value),
    "~": (value) => (isPlaceholder(value) ? value.prefix("~") : ~value),
  };

  /** parseInt reads a number's text, and below 1e-6 that is "5e-7", which it takes for 5. */
  function parseRoll(roll) {
    const side = roll.rounded((value) => Number(value > -1e-6) + Number(value >= 1e-6));
    const isTiny = side === 1;
    if (!isTiny) return roll.rounded(trunc);
    return roll.rounded((value) => trunc(value * 1e7)) || realParseInt(Number(roll));
  }

  function replace(holder, name, makeFromOriginal) {
    if (!holder[name]) return;
    Object.defineProperty(holder, name, { value: makeFromOriginal(holder[name]) });
  }

  replace(Math, "random", () => () => {
    hooks.listener.beforeRoll();
    return nextRoll();
  });
  for (const name of ["floor", "ceil", "round", "trunc", "sign"]) {
    replace(
      Math,
      name,
      (round) => (value) => (isPlaceholder(value) ? value.rounded(round) : round(value)),
    );
  }
  for (const name of ["isFinite", "isInteger", "isSafeInteger"]) {
    replace(Number, name, (test) => (value) => test(plain(value)));
  }
  for (const holder of [globalThis, Number]) {
    replace(holder, "parseInt", () => (value, radix) => {
      const isDecimal = (radix ?? 10) === 10;
      return value instanceof Roll && isDecimal ? parseRoll(value) : realParseInt(value, radix);
    });
  }
  for (const name of ["sort", "toSorted"]) {
    replace(Array.prototype, name, (sort) => {
      return function (compare) {
        if (typeof compare !== "function") return sort.call(this, compare);
        return sort.call(this, (a, b) => {
          const answer = compare(a, b);
          if (!isPlaceholder(answer)) return answer;
          // V8 asks only whether the answer is below zero. A test holds it to that.
          return operators["<"](answer, 0) ? -1 : 1;
        });
      };
    });
  }

  const peek = (value) => (isPlaceholder(value) ? value.peek() : value);
  const ofSameType = (value) => (value instanceof Roll ? 0 : plain(value));

  const hooks = {
    /** For a host that must hear of each roll as it is made. */
    listener: { beforeRoll() {}, onRoll() {}, onSample() {} },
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
    /** A value that a placeholder may have, for a use that cannot matter, such as a delay. */
    peek,
    Placeholder,

    // What the rewritten code calls.
    operators,
    prefixes,
    plain,
    tested: (value) => (isPlaceholder(value) ? value.tested() : value),
    ofSameType,
    typeOfName: (type, read) => (type === "object" ? typeof ofSameType(read()) : type),
  };
  Object.defineProperty(globalThis, "__ttt", { value: hooks });
})();
