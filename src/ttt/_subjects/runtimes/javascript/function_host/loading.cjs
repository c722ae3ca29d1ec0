// Loads a page's script, a CommonJS file or an ES module, with all that it imports.
"use strict";
const { register, syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { hookImport, hookRequire, runScript } = require("../loader.cjs");
const { rewritten } = require("../rewriter.cjs");
const { adapted, native } = require("./adapter.cjs");
const { announce, factsOf, files } = require("./files.cjs");
const { Tainted, watchOutput } = require("./taint.cjs");
const { Snapshot, noteBuiltInGlobals } = require("./snapshot.cjs");
const namespace = require("./namespace.cjs");
const { traceOf } = require("./running.cjs");
const { seen } = require("./seen.cjs");
const { watchChance } = require("./chance.cjs");
const standIns = require("./stand_ins.cjs");
const { guard, skippedLines } = require("./start_up.cjs");
const { idle, installTimers, settle } = require("./timers.cjs");
const { encode } = require("./values.cjs");
require("./retries.cjs");

const EARLY_ROLL = "rolls made at import (Math.random)";

/** The function to call, the data as loading left it, and any chance that the loading used. */
const afterLoading = { move: null, snapshot: null, source: undefined };
let isModule = false;
let areImportsHooked = false;

/** This starts a thread, so it waits until some file needs it. */
function hookImports(main) {
  if (areImportsHooked) return;
  areImportsHooked = true;
  const data = { standInModules: standIns.MODULES, mainUrl: pathToFileURL(main).href };
  register(pathToFileURL(path.join(__dirname, "stand_in_hooks.mjs")), { data });
  hookImport(); // last, or it would rewrite the other hooks
}

function withStandIns(require) {
  const adapted = (name) => (standIns.MODULES.test(name) ? standIns.standIn(name) : require(name));
  return Object.assign(adapted, require);
}

function prepareNode(main, settings) {
  const [width, height] = settings.game;
  standIns.installStandIns(width * height);
  installTimers();
  watchOutput();
  watchChance();
  syncBuiltinESMExports();
  hookRequire(withStandIns);
  noteBuiltInGlobals();
  const spare = __ttt.sparesFor("loading");
  __ttt.earlyRoll = () => new Tainted(spare(), EARLY_ROLL);
  __ttt.announce = (facts) => {
    announce(facts);
    if (/\bimport\s*\(/.test(facts.source)) hookImports(main);
    if (/\bcreateCanvas\b/.test(facts.source)) standIns.installSketchMath();
  };
}

/** Returns what the module exports. One that ends by waiting for a person exports nothing. */
async function runModule(main, url) {
  hookImports(main);
  const outcome = await settle(import(url));
  return outcome?.value;
}

function runMainScript(main, code) {
  const module = { exports: {}, loaded: true };
  require.cache[main] = module;
  // In a function of its own, a page's script may declare a `module` of its own too.
  const wrapped = `(function () {${code.replace(/^#!/, "//")}\n}).call(this)`;
  runScript(wrapped, main, module, globalThis, withStandIns);
  return module.exports;
}

async function start(main, code, url, settings) {
  seen.isLoading = true;
  namespace.startAfresh();
  standIns.loadHandlers.length = 0; // an edit that failed to load may have left some
  const exported = isModule ? await runModule(main, url) : runMainScript(main, code);
  if (typeof globalThis.onload === "function") standIns.loadHandlers.push(globalThis.onload);
  for (const handler of standIns.loadHandlers) {
    guard(() => handler(standIns.standIn("the page")), 0);
  }
  await idle(); // for a file or a module that it has begun to read
  namespace.adopt(exported);
  if (settings.adapter) afterLoading.move = adapted(settings.adapter, settings);
  else if (settings.function) afterLoading.move = native(settings);
  const description = settings.describe ? describe(settings.function) : {};
  afterLoading.snapshot = settings.describe && new Snapshot();
  [afterLoading.source] = seen.sources;
  seen.isLoading = false;
  return description;
}

function describeFunction(name) {
  const [code] = namespace.callable(name);
  const unnamed = Array.from({ length: code.length }, (_, index) => ({ name: `arg${index}` }));
  const found = factsOf(code) ?? { source: String(code), parameters: unnamed };
  return { ...found, name, needs_instance: namespace.needsInstance(name) };
}

function describe(wanted) {
  const names = new Set([...namespace.functionNames(), ...(wanted ? [wanted] : [])]);
  const data = namespace.dataNames().map((name) => [name, encode(namespace.get(name), __ttt.peek)]);
  return {
    functions: [...names].map(describeFunction),
    data: Object.fromEntries(data),
    skipped_lines: [...skippedLines].filter(Boolean),
    sources: files.map((file) => file.source),
  };
}

function loadError(error) {
  const [message] = String(error?.message ?? error).split("\n");
  if (message.endsWith(".")) return { error: message };
  const source = error instanceof SyntaxError ? `a syntax error: ${message}` : message;
  const where = traceOf(error).match(/^\s+(at .*)/m);
  return { error: `${source}${where ? ` ${where[1]}` : ""}. Correct that.` };
}

/** Returns the `Loaded` message. */
async function load(main, settings) {
  try {
    const found = rewritten(main, "main");
    isModule = found.is_module || /\.mjs$/i.test(main);
    prepareNode(main, settings);
    return await start(main, found.code, pathToFileURL(main), settings);
  } catch (error) {
    return loadError(error);
  }
}

/** The code has been through `rewriting/files.py` already. */
function reload(main, { source: code, adapter }, settings) {
  const url = `data:text/javascript,${encodeURIComponent(`${code}\n// ${files.length}`)}`;
  const changed = { describe: false, adapter: adapter ?? settings.adapter };
  return start(main, code, url, { ...settings, ...changed }).catch(loadError);
}

module.exports = { afterLoading, load, reload };
