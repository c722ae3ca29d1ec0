// Loads a page's script, a CommonJS file or an ES module, with all that it imports.
"use strict";
const { isBuiltin, register, syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { hookImport, hookRequire, runScript } = require("../javascript/loader.cjs");
const { rewritten } = require("../javascript/rewriter.cjs");
const { changed } = require("./earlier_calls.cjs");
const { allWrites, announce, files, functions, keyOf, nameIn } = require("./files.cjs");
const { Marked, unmarked, watchOutput } = require("./marks.cjs");
const { Snapshot, noteBuiltInGlobals } = require("./memory.cjs");
const namespace = require("./namespace.cjs");
const { traceOf } = require("./running.cjs");
const { sparesFor } = require("./scripts.cjs");
const { seen } = require("./seen.cjs");
const { watchSources } = require("./sources.cjs");
const standIns = require("./stand_ins.cjs");
const { guard } = require("./start_up.cjs");
const { idle, installTimers, settle } = require("./timers.cjs");
const { noteWritesAtLoad } = require("./unset.cjs");
const { encode } = require("./values.cjs");
require("./retries.cjs");

const EARLY_ROLL = { source: "rolls made at import (Math.random)" };

/** The memory as loading left it, and what may have steered the loading. */
const afterLoading = { memory: null, causes: [] };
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
  watchSources();
  syncBuiltinESMExports();
  hookRequire(withStandIns);
  // Nothing can list what a weak table holds, so the engine gets tables that a snapshot can.
  globalThis.WeakMap = class extends Map {};
  globalThis.WeakSet = class extends Set {};
  noteBuiltInGlobals();
  const spare = sparesFor("loading");
  __ttt.rollWith(() => new Marked(spare(), EARLY_ROLL));
  __ttt.announce = (facts) => {
    announce(facts);
    if (/\bimport\s*\(/.test(facts.source)) hookImports(main);
    if (/\bcreateCanvas\b/.test(facts.source)) standIns.installSketchMath();
    if (usesLibrary(facts.source)) changed.others.add("a library");
  };
}

function usesLibrary(source) {
  const imports = source.matchAll(/\b(?:require|import|from)\s*\(?\s*["']([^."'][^"']*)/g);
  return [...imports].some(([, name]) => !isBuiltin(name) && !standIns.MODULES.test(name));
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
  namespace.startAfresh(settings);
  const exported = isModule ? await runModule(main, url) : runMainScript(main, code);
  if (typeof globalThis.onload === "function") standIns.loadHandlers.push(globalThis.onload);
  for (const handler of standIns.loadHandlers) {
    guard(() => handler(standIns.standIn("the page")), []);
  }
  standIns.loadHandlers.length = 0;
  await idle(); // for a file or a module that it has begun to read
  namespace.adopt(exported);
  if (settings.function) namespace.callable(settings.function);
  const description = settings.describe ? describe(settings.function) : {};
  noteWritesAtLoad();
  Object.assign(afterLoading, { memory: new Snapshot(), causes: [...seen.causes] });
  seen.isLoading = false;
  return description;
}

function describeFunction(name) {
  const [code] = namespace.callable(name);
  const unnamed = Array.from({ length: code.length }, (_, index) => ({ name: `arg${index}` }));
  const found = functions.get(keyOf(code)) ?? { source: String(code), parameters: unnamed };
  return { name, source: found.source, parameters: found.parameters, open: found.open };
}

function describe(wanted) {
  const names = new Set([...namespace.functionNames(), ...(wanted ? [wanted] : [])]);
  const data = namespace.dataNames().map((name) => [name, encode(namespace.get(name), unmarked)]);
  return {
    functions: [...names].map(describeFunction),
    data: Object.fromEntries(data),
    variables: [...new Set(allWrites().map((write) => nameIn(write.place)))],
    sources: files.map((file) => file.source),
  };
}

function loadError(error) {
  const [message] = String(error?.message ?? error).split("\n");
  if (message.endsWith(".")) return { error: message };
  const cause = error instanceof SyntaxError ? `a syntax error: ${message}` : message;
  const where = traceOf(error).match(/^\s+(at .*)/m);
  return { error: `${cause}${where ? ` ${where[1]}` : ""}. Correct that.` };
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

/** The code has been through `rewriting.rewrite` already. */
function reload(main, code, settings) {
  const url = `data:text/javascript,${encodeURIComponent(`${code}\n// ${files.length}`)}`;
  return start(main, code, url, { ...settings, describe: false }).catch(loadError);
}

module.exports = { afterLoading, load, reload };
