// Takes away what a game has left in this process, so that the next one has a fresh start.
//
// A new `vm` context would still share node's own modules, and would give the program an Array, an
// Error and a Promise that are not node's. So the program's modules are loaded anew, and what it
// has put on the globals and on node's usual modules is undone.
"use strict";
const { isModuleNamespaceObject } = require("node:util").types;
const vm = require("node:vm");
const { announce } = require("../sources.cjs");

const MODULES =
  "process fs fs/promises readline readline/promises events util os path module timers";
const MOST_BYTES = 150 * 2 ** 20;

const records = new Map();
let listeners, folder;
let hasRunGlobalCode = false; // whose `let` and `const` can never be taken back

function rememberSurroundings() {
  announce(vm.Script.prototype, ["runInThisContext"], () => (hasRunGlobalCode = true));
  const globals = Object.values(Object.getOwnPropertyDescriptors(globalThis));
  const modules = MODULES.split(" ").map((name) => require(`node:${name}`));
  const holders = [...globals.map((each) => each.value), ...modules];
  holders.push(process.env, require.extensions, require("node:readline").Interface);
  for (const holder of holders.flatMap((each) => [each, each?.prototype])) {
    if (Object(holder) !== holder || !Object.isExtensible(holder)) continue;
    const described = (key) => [key, Object.getOwnPropertyDescriptor(holder, key)];
    const properties = new Map(Reflect.ownKeys(holder).map(described));
    records.set(holder, { properties, prototype: Object.getPrototypeOf(holder) });
  }
  listeners = new Set(process.eventNames().flatMap((name) => process.rawListeners(name)));
  folder = process.cwd();
}

function restore(holder, { properties, prototype }) {
  for (const key of Reflect.ownKeys(holder)) {
    if (!properties.has(key) && !Reflect.deleteProperty(holder, key)) return false;
  }
  for (const [key, was] of properties) {
    const now = Object.getOwnPropertyDescriptor(holder, key);
    const isSame = now && Object.is(now.value, was.value) && now.get === was.get;
    if (!isSame && !Reflect.defineProperty(holder, key, was)) return false;
  }
  return Object.isExtensible(holder) && Object.getPrototypeOf(holder) === prototype;
}

/** Node keeps for ever a compiled library, and an ES module that `require` has loaded. */
function forgetModules() {
  for (const [file, module] of Object.entries(require.cache)) {
    if (file.endsWith(".node") || isModuleNamespaceObject(module.exports)) return false;
    delete require.cache[file];
  }
  return true;
}

/** Tells whether that could be done. */
function removeLeftovers() {
  for (const name of process.eventNames()) {
    for (const listener of process.rawListeners(name)) {
      if (!listeners.has(listener)) process.off(name, listener);
    }
  }
  process.exitCode = undefined;
  if (hasRunGlobalCode || process.cwd() !== folder) return false;
  const isRestored = [...records].every(([holder, record]) => restore(holder, record));
  return isRestored && forgetModules() && process.memoryUsage.rss() < MOST_BYTES;
}

module.exports = { rememberSurroundings, removeLeftovers };
