// For `node --require`: sends each file operation to the file that `private_files.cjs` names.
"use strict";
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const files = require("./private_files.cjs");

const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;
const ON_THE_LINK_ITSELF = /^(l(stat|chmod|chown|utimes)|readlink|rm|rmdir|unlink|rename)$/;
let isAtWork = false; // node's own functions call each other, with paths that are right already

const isPath = (value) =>
  (typeof value === "string" && value !== "") || value instanceof URL || Buffer.isBuffer(value);
const textOf = (file) => (file instanceof URL ? fileURLToPath(file) : String(file));

function atWork(action) {
  isAtWork = true;
  try {
    return action();
  } finally {
    isAtWork = false;
  }
}

/** Replaces each form of a function: with a callback, synchronous, and with a promise. */
function wrap(name, redirected) {
  for (const [holder, key, form] of [
    [fs, name, "callback"],
    [fs, `${name}Sync`, "sync"],
    [fs.promises, name, "promise"],
  ]) {
    const real = holder[key];
    if (!real) continue;
    const apply = (_, self, options) =>
      isAtWork ? real.apply(self, options) : atWork(() => redirected(real, options, form));
    holder[key] = new Proxy(real, { apply });
  }
}

/** `places` has one function for each of the first parameters, from a real path to a file. */
function wrapPaths(names, ...places) {
  for (const name of names.split(" ")) {
    const follow = !ON_THE_LINK_ITSELF.test(name);
    const placed = (value, index, options) =>
      places[index] && isPath(value)
        ? places[index](files.resolved(textOf(value), follow), options)
        : value;
    wrap(name, (real, options) => real(...options.map(placed)));
  }
}

function forOpening(real, [, how]) {
  const flags = typeof how === "function" ? "r" : (how ?? "r");
  const writes =
    typeof flags === "number"
      ? flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)
      : /[wa+]/.test(flags);
  return writes ? files.forWriting(real) : files.forReading(real);
}

const forReadingWhole = (real, [file, how]) => forOpening(real, [file, how?.flag]);

/** A folder is listed in two places at once, so its entries are gathered here. */
function entriesOf(folder, how) {
  const real = files.resolved(folder, true);
  return files.namesIn(real).flatMap((name) => {
    const status = files.statusOf(files.forReading(path.join(real, name)));
    const entry = Object.assign(status, { name, path: folder, parentPath: folder });
    const below = how?.recursive && status.isDirectory();
    const inside = below ? entriesOf(path.join(folder, name), how) : [];
    if (how?.withFileTypes) return [entry, ...inside];
    return [name, ...inside.map((each) => path.join(name, each))];
  });
}

function readdir(real, [folder, ...rest], form) {
  const place = isPath(folder) ? files.forReading(files.resolved(textOf(folder), true)) : folder;
  if (!files.statusOf(place)?.isDirectory()) return real(place, ...rest); // for node's own error
  const [how] = rest;
  let entries = entriesOf(textOf(folder), how);
  if ((how?.encoding ?? how) === "buffer") entries = entries.map((name) => Buffer.from(name));
  if (form === "callback") return process.nextTick(rest.at(-1), null, entries);
  return form === "sync" ? entries : Promise.resolve(entries);
}

/** It finds files without `fs`. Node 20 has no public hook for that, so a test watches this one. */
function letRequireFindNewFiles() {
  const find = Module._resolveFilename;
  Module._resolveFilename = (name, parent, ...more) => {
    try {
      return find.call(Module, name, parent, ...more);
    } catch (error) {
      if (!parent?.filename || !(name.startsWith(".") || path.isAbsolute(name))) throw error;
      const real = files.resolved(path.resolve(path.dirname(parent.filename), name), true);
      const added = [real, `${real}.js`, `${real}.json`].map(files.forReading).find(files.statusOf);
      if (!added) throw error;
      return find.call(Module, added, parent, ...more);
    }
  };
}

const { forReading, forRemoving, forWriting } = files;
wrapPaths("access exists stat lstat statfs readlink watch watchFile unwatchFile", forReading);
wrapPaths("open", forOpening);
wrapPaths("readFile", forReadingWhole);
wrapPaths("writeFile appendFile truncate mkdir mkdtemp", forWriting);
wrapPaths("chmod chown utimes lchmod lchown lutimes", forWriting);
wrapPaths("rm rmdir unlink opendir", forRemoving); // which also makes a private folder whole
wrapPaths("rename cp", forRemoving, forRemoving);
wrapPaths("copyFile", forReading, forWriting);
wrapPaths("link", forWriting, forWriting);
wrapPaths("symlink", null, forWriting);
wrap("readdir", readdir);
letRequireFindNewFiles();
const { chdir } = process;
process.chdir = (folder) => atWork(() => chdir(forWriting(files.resolved(folder, true))));
Module.syncBuiltinESMExports();
