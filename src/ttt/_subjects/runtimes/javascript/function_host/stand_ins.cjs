// Stand-ins for the page and the keyboard, so that a whole game's script can be loaded.
"use strict";
const { seen } = require("./seen.cjs");

const MAX_USES = 20_000; // past this many, the code is taken for an event loop
const GLOBALS = `
  $ jQuery Swal document location navigator history screen localStorage sessionStorage
  Audio Image HTMLElement customElements getComputedStyle matchMedia
  alert addEventListener removeEventListener`;
const MODULES =
  /^(node:)?(readline(\/promises|-sync)?|prompt(s|-sync)?|inquirer|jquery|react(-dom.*)?)$|\.(css|svg|png)$/;
// To take one of these from it counts as reading it.
const HOLDS_A_VALUE =
  /^(value|val|checked|selected\w*|textContent|inner(Text|HTML)|id|className|dataset|contains|getAttribute|getItem|search|hash)$/;

/** Stops code that would wait for a person. */
class Waited extends Error {}

const loadHandlers = [];
let cellCount = 9;

function use(name) {
  seen.standInUsed = name;
  seen.standInUses += 1;
  const hasALimit = seen.isLoading || !__ttt.isSeenToEnd;
  if (hasALimit && seen.standInUses > MAX_USES) throw new Waited();
}

function read(name) {
  use(name);
  seen.standInRead = name;
  return "";
}

/** Takes any property or call. It stands in for `name`, and was reached as `property`. */
function standIn(name, property = "", isAValue = false) {
  function next(key = "") {
    use(name);
    return standIn(name, key);
  }
  // An arrow function could not stand in for a class.
  function anything() {}
  return new Proxy(anything, {
    getPrototypeOf() {
      if (isAValue) read(name); // every rewritten operator asks for it
      return Function.prototype;
    },
    get(_, key) {
      if (key === "length") return cellCount;
      if (key === Symbol.iterator) {
        return () => Array.from({ length: cellCount }, () => next()).values();
      }
      if (key === Symbol.toPrimitive) return () => read(name);
      if (typeof key === "symbol" || key === "then" || key === "__esModule") return undefined;
      if (!HOLDS_A_VALUE.test(key)) return next(key);
      read(name);
      return madeUp(name);
    },
    set() {
      use(name);
      return true;
    },
    construct: () => next(),
    apply(_, __, options) {
      const isReady = ["ready", "$", "jQuery"].includes(property);
      const isLoad = options[0] === "DOMContentLoaded" || options[0] === "load";
      if (seen.isLoading && (isReady || isLoad)) {
        loadHandlers.push(...options.filter((each) => typeof each === "function"));
      }
      return next();
    },
  });
}

/** In the place of a value that the host does not have. To compute with it is to read it. */
const madeUp = (name) => standIn(name, "", true);

function prompt() {
  use("prompt()");
  if (seen.isLoading) throw new Waited();
  return read("prompt()");
}

function defineGlobal(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

function installStandIns(cells) {
  cellCount = cells;
  for (const name of GLOBALS.match(/\S+/g)) defineGlobal(name, standIn("the page", name));
  for (const name of ["window", "self"]) defineGlobal(name, globalThis);
  for (const name of ["prompt", "confirm"]) defineGlobal(name, prompt);
  Object.defineProperty(process, "stdin", { value: standIn("the keyboard") });
  for (const name of ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"]) {
    process.stdout[name] = () => true; // node gives these only to a terminal
  }
  const { exit } = process;
  process.exit = (status) => {
    if (seen.isLoading) throw new Waited();
    exit(status);
  };
  __ttt.standIn = standIn;
}

/** The few globals of p5.js that a sketch's search leans on. */
function installSketchMath() {
  defineGlobal("max", (...values) => Math.max(...values.flat()));
  defineGlobal("min", (...values) => Math.min(...values.flat()));
  defineGlobal("abs", Math.abs);
  defineGlobal("floor", Math.floor);
}

module.exports = {
  MODULES,
  Waited,
  installSketchMath,
  installStandIns,
  loadHandlers,
  madeUp,
  standIn,
};
