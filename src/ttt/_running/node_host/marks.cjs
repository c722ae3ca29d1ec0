// Follows a value that could differ from one run to the next: the time, or a count of calls.
//
// The engine gets a Marked in its place. Arithmetic on it, or text made from it, is marked too.
// It may be stored or printed. Any other use needs the plain value, and taking that is seen.
"use strict";
const { inspect } = require("node:util");
const { seen } = require("./seen.cjs");

const { Placeholder, operators, plain, prefixes, tested } = __ttt;
const CONVERSIONS = new Set([Boolean, Number, String, parseFloat, parseInt, JSON.stringify]);
for (const each of [Math.abs, Math.max, Math.min]) CONVERSIONS.add(each);

let anyMarks = false;

class Marked extends Placeholder {
  #value;
  #cause;

  constructor(value, cause) {
    super();
    this.#value = value;
    this.#cause = cause;
    if (!anyMarks) watchBuiltIns();
    anyMarks = true;
  }

  static causeOf = (marked) => marked.#cause;

  peek() {
    return this.#value;
  }

  plain() {
    seen.causes.add(this.#cause);
    return this.#value;
  }

  tested() {
    return this.plain();
  }

  rounded(round) {
    return derive(round(this.#value), this.#cause);
  }

  prefix(symbol) {
    return derive(prefixes[symbol](this.#value), this.#cause);
  }

  operate(symbol, a, b) {
    const other = this === a ? b : a;
    const isRoll = other instanceof Placeholder && !isMarked(other);
    if (isRoll) return operators[symbol](used(a), used(b));
    return follow(() => operators[symbol](used(a), used(b)));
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
  get(_, key, marked) {
    if (key === "then") return undefined; // `await` asks every value for it
    const member = marked.peek()?.[key];
    if (typeof member !== "function") return follow(() => marked.plain()[key]);
    return (...options) => {
      const call = () => member.apply(marked.plain(), options.map(used));
      return options.some((each) => typeof each === "function") ? call() : follow(call);
    };
  },
  set: (_, key, value, marked) => Reflect.set(marked.plain(), key, value),
});
Object.setPrototypeOf(Marked.prototype, members);

const isObject = (value) => Object(value) === value;
const isMarked = (value) => value instanceof Placeholder && value instanceof Marked;
const unmarked = (value) => (isMarked(value) ? value.peek() : value);
const used = (value) => (isMarked(value) ? value.plain() : value);

/** A result can be marked if it is a number, a text or a time. Any other is a decision. */
function derive(result, cause) {
  const isTime = result instanceof Date || result?.[Symbol.toStringTag]?.startsWith("Temporal");
  if (isTime || ["number", "bigint", "string"].includes(typeof result)) {
    return new Marked(result, cause);
  }
  seen.causes.add(cause);
  return result;
}

/** Runs a computation that has no effect of its own, and marks its result if it used a mark. */
function follow(compute) {
  const outer = seen.causes;
  const inner = new Set();
  seen.causes = inner;
  let result;
  try {
    result = compute();
  } catch (error) {
    for (const cause of inner) outer.add(cause);
    throw error;
  } finally {
    seen.causes = outer;
  }
  if (inner.size === 0) return result;
  const [cause] = inner;
  return derive(result, inner.size === 1 ? cause : { ...cause, flag: null });
}

/** Marks any value. An object is left as it is, behind a proxy that marks what is read from it. */
function mark(value, cause) {
  if (!isObject(value)) return new Marked(value, cause);
  const noting =
    (reflect) =>
    (...details) => {
      seen.causes.add(cause);
      return reflect(...details);
    };
  return new Proxy(value, {
    get(target, key) {
      const member = derive(used(target[key]), cause);
      return typeof member === "function" ? member.bind(target) : member;
    },
    getPrototypeOf: noting(Reflect.getPrototypeOf), // every rewritten operator asks for it
    has: noting(Reflect.has),
    ownKeys: noting(Reflect.ownKeys),
    apply: noting(Reflect.apply),
  });
}

function wrapMethods(holder, names, call) {
  for (const name of names) {
    const original = holder[name];
    const value = function (...options) {
      return call(original, this, options);
    };
    Object.defineProperty(holder, name, { value: Object.assign(value, original), writable: true });
  }
}

/** These would take a Marked for just some object. Watching them is slow, so it starts late. */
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
    return follow(() => join.apply(items, options));
  });
  const byKey = (method, table, [key, value]) => method.call(table, used(key), value);
  wrapMethods(Map.prototype, ["get", "has", "set", "delete"], byKey);
  wrapMethods(Set.prototype, ["add", "has", "delete"], byKey);
  wrapMethods(Object, ["is"], (is, _, values) => is(...values.map(plain)));
  wrapMethods(globalThis, ["structuredClone"], (clone, _, options) => {
    useAllIn(options[0], new Set());
    return clone(...options);
  });
}

function useAllIn(value, met) {
  if (isMarked(value)) value.plain();
  if (!isObject(value) || value instanceof Placeholder || met.has(value)) return;
  met.add(value);
  const isCollection = value instanceof Map || value instanceof Set;
  for (const part of isCollection ? value.values() : Object.values(value)) useAllIn(part, met);
}

function watchOutput() {
  const print = (write, stream, options) => write.apply(stream, options.map(unmarked));
  const printers = Object.keys(console).filter((name) => /^[a-z]/.test(name));
  wrapMethods(console, printers, (write, _, options) => {
    follow(() => String(print(write, console, options)));
  });
  for (const stream of [process.stdout, process.stderr]) wrapMethods(stream, ["write"], print);
}

function filledIn(texts, values) {
  let whole = texts[0];
  for (let n = 0; n < values.length; n++) whole += `${values[n]}${texts[n + 1]}`;
  return whole;
}

// What `following.py` makes the engine call.
Object.assign(__ttt, {
  first: (value) => value,
  second: (_, value) => value,
  unmarked,
  stepped(value, change) {
    if (isMarked(value)) return value.rounded((count) => __ttt.stepped(count, change));
    return typeof value === "bigint" ? value + BigInt(change) : Number(value) + change;
  },
  template(texts, ...values) {
    const canFollow = anyMarks && values.some(isMarked);
    return canFollow ? follow(() => filledIn(texts, values)) : filledIn(texts, values);
  },
  following(convert) {
    if (!anyMarks || !CONVERSIONS.has(convert)) return convert;
    return (...values) => {
      if (!values.some(isObject)) return convert(...values);
      return follow(() => convert(...values.map(used)));
    };
  },
});

module.exports = { Marked, isMarked, isObject, mark, unmarked, watchOutput, wrapMethods };
