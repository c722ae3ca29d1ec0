// Stand-ins for the page and the keyboard, so that a whole game's script can be loaded.
"use strict";

const MAX_TOUCHES = 20000; // past this many, the code is taken for an event loop
const GLOBALS = "document location navigator localStorage sessionStorage history screen $ jQuery Audio Image Swal getComputedStyle matchMedia alert addEventListener removeEventListener HTMLElement customElements";
const MODULES = /^(node:)?(readline(\/promises|-sync)?|prompt(s|-sync)?|inquirer|jquery|react(-dom.*)?)$|\.(css|svg|png)$/;
const HOLDS_A_VALUE = /^(value|val|checked|selected\w*|textContent|inner(Text|HTML)|id|className|dataset|contains|getAttribute|getItem|search|hash)$/;

class Cut extends Error {}

const use = { loading: true, touches: 0, touched: null, consulted: null };
const resetUse = () => Object.assign(use, { touches: 0, touched: null, consulted: null });
const whenLoaded = [];
let cells = 9;

function touch(name) {
  use.touched = name;
  if (++use.touches > MAX_TOUCHES) throw new Cut();
}

/** Takes any property or call, and notes when a value is read from it. */
function standIn(name, property = "") {
  const next = (key) => (touch(name), standIn(name, key));
  return new Proxy(function () {}, {
    get(_, key) {
      if (key === "then" || key === "__esModule") return undefined;
      if (key === "length") return cells;
      if (key === Symbol.iterator) return () => Array.from({ length: cells }, () => next("")).values();
      if (key === Symbol.toPrimitive) return () => (touch(name), (use.consulted = name), "");
      if (typeof key === "symbol") return undefined;
      if (HOLDS_A_VALUE.test(key)) use.consulted = name;
      return next(key);
    },
    set: () => (touch(name), true),
    construct: () => next(""),
    apply(_, __, args) {
      const waits = /^(ready|\$|jQuery)$/.test(property) || ["DOMContentLoaded", "load"].includes(args[0]);
      if (waits && use.loading) whenLoaded.push(...args.filter((each) => typeof each === "function"));
      return next("");
    },
  });
}

function prompt() {
  touch("prompt()");
  if (use.loading) throw new Cut();
  use.consulted = "prompt()";
  return "";
}

function install(gameCells) {
  cells = gameCells;
  const define = (name, value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  for (const name of GLOBALS.split(" ")) define(name, standIn("the page", name));
  for (const name of ["window", "self"]) define(name, globalThis);
  for (const name of ["prompt", "confirm"]) define(name, prompt);
  for (const name of ["time", "timeLog", "timeEnd"]) console[name] = () => {}; // they only log
  Object.defineProperty(process, "stdin", { value: standIn("the keyboard") });
  const { exit } = process;
  process.exit = (status) => {
    if (use.loading) throw new Cut();
    exit(status);
  };
}

/** The few p5.js globals that a sketch's search leans on. */
function installSketchMath() {
  const spread = (pick) => (...values) => pick(...values.flat());
  Object.assign(globalThis, { max: spread(Math.max), min: spread(Math.min), abs: Math.abs, floor: Math.floor });
}

module.exports = { Cut, MODULES, install, installSketchMath, resetUse, standIn, use, whenLoaded };
