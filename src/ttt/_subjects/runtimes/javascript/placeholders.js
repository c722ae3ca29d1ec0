// Makes operators and built-in functions treat a placeholder as the value that it stands for.
// A roll is one, and so is a tainted time. `rewriting/rolls.py` makes the code call these hooks.
(() => {
  "use strict";

  /** An object that takes the place of a value, and that rewritten code treats as that value. */
  class Placeholder {}

  const isPlaceholder = (value) => value instanceof Placeholder;
  const either = (a, b) => a instanceof Placeholder || b instanceof Placeholder;
  const plain = (value) => (isPlaceholder(value) ? value.plain() : value);
  const delegate = (symbol, a, b) => (isPlaceholder(a) ? a : b).operate(symbol, a, b);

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

  function replace(holder, name, makeFromOriginal) {
    if (!holder[name]) return;
    Object.defineProperty(holder, name, { value: makeFromOriginal(holder[name]) });
  }

  const rounding = (round) => (value) =>
    isPlaceholder(value) ? value.rounded(round) : round(value);
  for (const name of ["floor", "ceil", "round", "trunc", "sign"]) replace(Math, name, rounding);
  for (const name of ["isFinite", "isInteger", "isSafeInteger"]) {
    replace(Number, name, (test) => (value) => test(plain(value)));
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

  const tested = (value) => (isPlaceholder(value) ? value.tested() : value);
  /** A value that a placeholder may have, for a use that cannot matter, such as a delay. */
  const peek = (value) => (isPlaceholder(value) ? value.peek() : value);

  const hooks = { Placeholder, operators, peek, plain, prefixes, tested };
  Object.defineProperty(globalThis, "__ttt", { value: hooks });
})();
