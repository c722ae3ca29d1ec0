// Puts Math.random under the control of a script. `python_host/floats.py` explains the method, and
// `runners.py` the scripts.
"use strict";
const { createHash } = require("crypto");

const GRID = 2 ** 53;
const MAX_LISTED = 200;
const real = { random: Math.random, floor: Math.floor, trunc: Math.trunc, parseInt, sort: Array.prototype.sort };
const control = { luck: null, drewAtLoad: () => {} };

/** The first whole number from `low` for which `holds`, or else `high`. */
function firstWhere(low, high, holds) {
  while (low < high) {
    const middle = low + real.floor((high - low) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

class Luck {
  constructor(script, cap) {
    this.words = script.startsWith("s") ? [] : script.replace("e", (e, at) => (at ? e : "")).split(",");
    Object.assign(this, { script, cap, exploring: script.startsWith("e"), capped: false, gap: null });
    Object.assign(this, { widths: [], drawn: [], part: 1n, whole: 1n, branches: 1, spares: 0 });
  }

  /** For draws that the script leaves open. The same script gives the same ones. */
  spare() {
    const digest = createHash("sha1").update(`${this.script} ${this.spares++}`).digest();
    return Number(digest.readBigUInt64BE() >> 11n) / GRID;
  }

  branch(width) {
    if (this.capped) return real.floor(this.spare() * width);
    const choice = Number(this.words[this.widths.length] || 0);
    this.widths.push(width);
    this.capped = (this.branches *= width) > this.cap;
    return Math.min(choice, width - 1);
  }

  uniform() {
    if (this.exploring && !this.capped) {
      this.drawn.push(new Interval(this));
      return new Draw(this.drawn.at(-1), (k) => k / GRID);
    }
    const word = !this.exploring && this.words[this.drawn.length];
    this.drawn.push(word ? Number(word) % 1 : this.spare());
    return this.drawn.at(-1);
  }

  report() {
    const listed = () => this.drawn.map((draw) => (draw instanceof Interval ? draw.middle() / GRID : draw)).join(",");
    return {
      ...(this.gap && { gap: this.gap }),
      ...(this.drawn.length && { draws: this.drawn.length > MAX_LISTED ? this.script : listed() }),
      ...(this.widths.length && { widths: this.widths, chance: [`${this.part}`, `${this.whole}`] }),
      ...(this.capped && { capped: true }),
    };
  }
}

class Interval {
  constructor(luck) {
    Object.assign(this, { luck, low: 0, high: GRID });
  }

  middle() {
    return this.low + real.floor((this.high - this.low) / 2);
  }

  /** Branch on a whole-number outcome that only rises, or only falls, with k. */
  split(outcome) {
    const { luck, low, high } = this;
    const [first, last] = [outcome(low), outcome(high - 1)];
    if (luck !== control.luck || !Number.isSafeInteger(last - first)) return outcome(this.pin());
    if (first === last) return first;
    const rank = (k) => Math.abs(outcome(k) - first);
    const wanted = luck.branch(Math.abs(last - first) + 1);
    this.low = firstWhere(low, high, (k) => rank(k) >= wanted);
    const reached = rank(this.low);
    this.high = firstWhere(this.low, high, (k) => rank(k) > reached);
    if (!luck.capped) {
      luck.part *= BigInt(reached === wanted ? this.high - this.low : 0);
      luck.whole *= BigInt(high - low);
    }
    return outcome(this.low);
  }

  /** Settle on one value, which makes the run a sample. */
  pin() {
    if (control.luck) control.luck.gap = "a random float that is not just scaled, compared and rounded within the call";
    this.low += real.floor(this.luck.spare() * (this.high - this.low));
    this.high = this.low + 1;
    return this.low;
  }
}

class Draw {
  constructor(interval, at) {
    Object.assign(this, { interval, at });
  }

  outcome(of) {
    return this.interval.split((k) => of(this.at(k)));
  }

  [Symbol.toPrimitive]() {
    return this.at(this.interval.pin());
  }
}
for (const name of ["toFixed", "toPrecision", "toString", "toJSON"]) {
  Draw.prototype[name] = function (...args) {
    return name === "toJSON" ? +this : (+this)[name](...args);
  };
}

const settle = (value) => (value instanceof Draw ? +value : value);
const typeOf = (type, read) => (type === "object" && read() instanceof Draw ? "number" : type);
const OPERATORS = Object.fromEntries(
  "+ - * / < <= > >= == != === !== | ^ >> >>> <<".split(" ").map((sign) => {
    // Each gets code of its own, or V8 could not inline it into the engine's hot loops.
    const slow = (a, b) => applied(sign, new Function("a", "b", `return a ${sign} b`), a, b);
    const make = new Function("Draw", "slow", `return (a, b) => a instanceof Draw || b instanceof Draw ? slow(a, b) : a ${sign} b`);
    return [sign, make(Draw, slow)];
  }),
);

function applied(sign, operate, a, b) {
  const [draw, other] = a instanceof Draw ? [a, b] : [b, a];
  const using = (value) => (draw === a ? operate(value, other) : operate(other, value));
  if (!Number.isFinite(other) || (sign === "/" && (draw === b || !other))) return operate(settle(a), settle(b));
  if (/^[-+*/]$/.test(sign)) return new Draw(draw.interval, (k) => using(draw.at(k)));
  if (/^[<>]=?$/.test(sign)) return Boolean(draw.outcome((value) => Number(using(value))));
  if (sign.includes("=")) return operate(draw.outcome((value) => Math.sign(value - other)), 0);
  return using(draw.outcome(real.trunc)); // a bitwise operator drops the fraction first
}

const unary = {
  "-": (value) => (value instanceof Draw ? OPERATORS["*"](value, -1) : -value),
  "~": (value) => ~(value instanceof Draw ? value.outcome(real.trunc) : value),
};

/** parseInt reads a number's text, and below 1e-6 that is "5e-7", which it takes for 5. */
function parsedDraw(draw) {
  const side = draw.outcome((value) => Number(value > -1e-6) + Number(value >= 1e-6));
  if (side !== 1) return draw.outcome(real.trunc);
  const digit = draw.outcome((value) => real.trunc(value * 1e7));
  return digit || real.parseInt(+draw);
}

function install() {
  Math.random = () => (control.luck ? control.luck.uniform() : (control.drewAtLoad(), real.random()));
  for (const name of ["floor", "ceil", "round", "trunc"]) {
    const rounded = Math[name];
    Math[name] = (value) => (value instanceof Draw ? value.outcome(rounded) : rounded(value));
  }
  globalThis.parseInt = Number.parseInt = (value, radix) =>
    value instanceof Draw && (radix ?? 10) === 10 ? parsedDraw(value) : real.parseInt(value, radix);
  const decided = (order) => (order instanceof Draw ? order.outcome(Math.sign) : order);
  Object.defineProperty(Array.prototype, "sort", {
    value(compare) {
      return real.sort.call(this, compare && ((a, b) => decided(compare(a, b))));
    },
  });
}

module.exports = { Luck, OPERATORS, control, install, settle, typeOf, unary };
