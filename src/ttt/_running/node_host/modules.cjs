// Loads a page script, a CommonJS file or an ES module, with all that it imports.
"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const { pathToFileURL } = require("url");
const vm = require("vm");
const { rewrite } = require("./rewrite.cjs");
const { Cut, MODULES, installSketchMath, resetUse, standIn, use, whenLoaded } = require("./standins.cjs");
const { parse } = require("./syntax.cjs");

const loaded = { files: [], skipped: false, unsettled: new Set(), drew: null, drawing: null };

/** A page gets globals from its HTML and from other scripts, which are not here. */
const lacksPageGlobal = (error) => error instanceof ReferenceError && /\b(document|window|createCanvas)\b/.test(loaded.files[0].source);

// What the rewritten statements call. One that waits for a person or trips over a stand-in is
// skipped, and the names that it might have set are remembered.
const hooks = {
  begin: resetUse,
  end(names) {
    if (use.consulted) names.forEach((name) => loaded.unsettled.add(name));
    loaded.drew ??= loaded.drawing;
  },
  skip(error, names) {
    const blameless = error instanceof Cut || use.touched || loaded.skipped || lacksPageGlobal(error);
    if (!blameless || error instanceof SyntaxError || error?.code === "MODULE_NOT_FOUND") throw error;
    loaded.skipped = true;
    names.forEach((name) => loaded.unsettled.add(name));
    hooks.end([]);
  },
  guard(compute, names) {
    hooks.begin();
    try {
      const value = compute();
      hooks.end(names);
      return value;
    } catch (error) {
      hooks.skip(error, names);
      return standIn("the page");
    }
  },
};

function read(file) {
  const data = fs.readFileSync(file);
  return data.toString(data[0] === 0xff && data[1] === 0xfe ? "utf16le" : "utf8").replace(/^\uFEFF/, "");
}

function prepare(file, source, tree = parse(source, file)) {
  const exposed = !loaded.files.length;
  const own = exposed || !path.relative(path.dirname(loaded.files[0].file), file).includes("node_modules");
  if (own) loaded.files.push({ file, source, tree });
  return rewrite(source, tree, { own, exposed });
}

function hookRequire() {
  const [{ _load }, { _compile }] = [Module, Module.prototype];
  Module._load = (name, ...rest) => (MODULES.test(name) ? standIn(name) : _load.call(Module, name, ...rest));
  Module.prototype._compile = function (source, file, ...rest) {
    return _compile.call(this, prepare(file, source), file, ...rest);
  };
}

const esModules = new Map();

function esModule(file, source, tree) {
  const url = pathToFileURL(file).href;
  const initializeImportMeta = (meta) => Object.assign(meta, { url, filename: file, dirname: path.dirname(file) });
  esModules.set(file, new vm.SourceTextModule(prepare(file, source, tree), { identifier: file, initializeImportMeta }));
  return esModules.get(file);
}

function link(name, importer) {
  const require = Module.createRequire(importer.identifier);
  const file = MODULES.test(name) || Module.isBuiltin(name) ? "" : require.resolve(name);
  if (esModules.has(file)) return esModules.get(file);
  if (/\.m?js$/i.test(file)) {
    const [source, tree] = [read(file), parse(read(file), file)];
    if (tree.sourceType === "module") return esModule(file, source, tree);
  }
  const value = require(name);
  // A stand-in has every name, so it gets those that the importing file mentions.
  const names = MODULES.test(name) ? read(importer.identifier).match(/[\w$]+/g) : Object.keys(value);
  const exported = [...new Set(["default", ...names])];
  return new vm.SyntheticModule(exported, function () {
    for (const key of exported) this.setExport(key, key === "default" ? value : value[key]);
    resetUse();
  });
}

/** Returns what the file exports. */
async function load(file) {
  hookRequire();
  const source = read(file);
  const tree = parse(source, file);
  if (/\bcreateCanvas\b/.test(source)) installSketchMath();
  let exported;
  if (tree.sourceType === "module") {
    const entry = esModule(file, source, tree);
    await entry.link(link);
    // A top-level await on a prompt never ends.
    await Promise.race([entry.evaluate(), new Promise(setImmediate)]);
    exported = entry.namespace;
  } else {
    const module = { exports: {} };
    const names = ["require", "module", "exports", "__filename", "__dirname"];
    const body = `return (function(){${prepare(file, source, tree)}\n}).call(globalThis)`;
    vm.compileFunction(body, names, { filename: file })(Module.createRequire(file), module, module.exports, file, path.dirname(file));
    exported = module.exports;
  }
  if (typeof globalThis.onload === "function") whenLoaded.push(globalThis.onload);
  for (const handler of whenLoaded) hooks.guard(() => handler(standIn("the page")), []);
  return exported;
}

module.exports = { hooks, lacksPageGlobal, load, loaded };
