// Tracks a time just far enough to see that it is only printed.
//
// The engine gets a Tainted in its place. Arithmetic on it, or text made from it, is tainted too.
// It may be stored or printed. Any other use needs the plain value, and taking that is seen.
"use strict";
const { inspect } = require("node:util");
const { wrapMethods } = require("../sources.cjs");
const { seen } = require("./seen.cjs");

const { Placeholder, operators, plain, prefixes, tested } = __ttt;
const CONVERSIONS = new Set([Boolean, Number, String, parseFloat, parseInt, JSON.stringify]);
for (const each of [Math.abs, Math.max, Math.min]) CONVERSIONS.add(each);

let anyTaint = false;

class Tainted extends Placeholder {
  #value;
  #source;

  constructor(value, source) {
    super();
    this.#value = value;
    this.#source = source;
    if (!anyTaint) watchBuiltIns();
    anyTaint = true;
  }

  peek() {
    return this.#value;
  }

  plain() {
    seen.sources.add(this.#source);
    return this.#value;
  }

  tested() {
    return this.plain();
  }

  rounded(round) {
    return derive(round(this.#value), this.#source);
  }

  prefix(symbol) {
    return derive(prefixes[symbol](this.#value), this.#source);
  }

  operate(symbol, a, b) {
    const other = this === a ? b : a;
    const isRoll = other instanceof Placeholder && !isTainted(other);
    if (isRoll) return operators[symbol](used(a), used(b));
    return propagate(() => operators[symbol](used(a), used(b)));
  }

  [Symbol.toPrimitive](hint) {
    const value = this.plain();
    return value?.[Symbol.toPrimitive]?.(hint) ?? (isObject(value) ? String(value) : value);
  }

  [inspect.custom]() {
    return this.#value;
  }

  toJSON() {
    return this.plain();
  }
}

// Every other property is that of the value, such as `toFixed` or `getHours`.
const members = new Proxy(Object.create(Placeholder.prototype), {
  get(_, key, tainted) {
    if (key === "then") return undefined; // `await` asks every value for it
    const member = tainted.peek()?.[key];
    if (typeof member !== "function") return propagate(() => tainted.plain()[key]);
    return (...options) => {
      const call = () => member.apply(tainted.plain(), options.map(used));
      return options.some((each) => typeof each === "function") ? call() : propagate(call);
    };
  },
  set: (_, key, value, tainted) => Reflect.set(tainted.plain(), key, value),
});
Object.setPrototypeOf(Tainted.prototype, members);

const isObject = (value) => Object(value) === value;
const isTainted = (value) => value instanceof Placeholder && value instanceof Tainted;
const untainted = (value) => (isTainted(value) ? value.peek() : value);
const used = (value) => (isTainted(value) ? value.plain() : value);

/** Whether this may be how node refuses a tainted value. */
const mayHaveCaused = (error) => anyTaint && error?.code === "ERR_INVALID_ARG_TYPE";

/** A result can be tainted if it is a number, a text or a time. Any other is a decision. */
function derive(result, source) {
  const isTime = result instanceof Date || result?.[Symbol.toStringTag]?.startsWith("Temporal");
  if (isTime || ["number", "bigint", "string"].includes(typeof result)) {
    return new Tainted(result, source);
  }
  seen.sources.add(source);
  return result;
}

/** Runs a computation that has no effect of its own, and passes any taint on to its result. */
function propagate(compute) {
  const outer = seen.sources;
  const inner = new Set();
  seen.sources = inner;
  let result;
  try {
    result = compute();
  } catch (error) {
    for (const source of inner) outer.add(source);
    throw error;
  } finally {
    seen.sources = outer;
  }
  if (inner.size === 0) return result;
  const [source] = inner;
  return derive(result, source);
}

/** These would take a Tainted for just some object. Watching them is slow, so it starts late. */
function watchBuiltIns() {
  const { map } = Array.prototype;
  wrapMethods(Array.prototype, ["includes", "indexOf", "lastIndexOf"], (search, items, options) => {
    return search.apply(map.call(items, used), options.map(used));
  });
  const tests = ["every", "filter", "find", "findIndex", "findLast", "findLastIndex", "some"];
  wrapMethods(Array.prototype, tests, (search, items, [test, self]) => {
    const judge = test === Boolean ? used : test;
    return search.call(items, (item, index) => tested(judge.call(self, item, index, items)));
  });
  wrapMethods(Array.prototype, ["join"], (join, items, options) => {
    return propagate(() => join.apply(items, options));
  });
  const byKey = (method, table, [key, value]) => method.call(table, used(key), value);
  wrapMethods(Map.prototype, ["get", "has", "set", "delete"], byKey);
  wrapMethods(Set.prototype, ["add", "has", "delete"], byKey);
  const isInstance = Function.prototype[Symbol.hasInstance];
  Object.defineProperty(Date, Symbol.hasInstance, {
    value(date) {
      return isInstance.call(this, untainted(date));
    },
  });
  wrapMethods(Object, ["is"], (is, _, values) => is(...values.map(plain)));
  wrapMethods(globalThis, ["structuredClone"], (clone, _, options) => {
    useAllIn(options[0], new Set());
    return clone(...options);
  });
}

function useAllIn(value, met) {
  if (isTainted(value)) value.plain();
  if (!isObject(value) || value instanceof Placeholder || met.has(value)) return;
  met.add(value);
  const isCollection = value instanceof Map || value instanceof Set;
  for (const part of isCollection ? value.values() : Object.values(value)) useAllIn(part, met);
}

function watchOutput() {
  const print = (write, stream, options) => write.apply(stream, options.map(untainted));
  const printers = Object.keys(console).filter((name) => /^[a-z]/.test(name));
  wrapMethods(console, printers, (write, _, options) => {
    propagate(() => String(print(write, console, options)));
  });
  for (const stream of [process.stdout, process.stderr]) wrapMethods(stream, ["write"], print);
}

function filledIn(texts, values) {
  let whole = texts[0];
  for (let n = 0; n < values.length; n++) whole += `${values[n]}${texts[n + 1]}`;
  return whole;
}

// What `taint.py` makes the engine call.
Object.assign(__ttt, {
  template(texts, ...values) {
    const isAnyTainted = anyTaint && values.some(isTainted);
    return isAnyTainted ? propagate(() => filledIn(texts, values)) : filledIn(texts, values);
  },
  converting(convert) {
    if (!anyTaint || !CONVERSIONS.has(convert)) return convert;
    return (...values) => {
      if (!values.some(isObject)) return convert(...values);
      return propagate(() => convert(...values.map(used)));
    };
  },
});

module.exports = { Tainted, isObject, mayHaveCaused, untainted, watchOutput };
