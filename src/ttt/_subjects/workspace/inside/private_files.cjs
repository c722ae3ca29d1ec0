// Says which file a path means in a copy. `private_files.py` does the same, and explains it.
"use strict";
const fs = { ...require("node:fs") }; // as it is before anything is redirected
const path = require("node:path");

const { copy: root, shared } = JSON.parse(process.env.TTT_WORKSPACE);
const REMOVED = path.join(root, ".ttt-removed");
const DEVICES = ["/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/proc", "/sys", "\\\\."];

const liesIn = (file, folder) => (file + path.sep).startsWith(folder + path.sep);
const isShared = (real) => [...shared, ...DEVICES].some((folder) => liesIn(real, folder));
const privateOf = (real) => (isShared(real) ? real : mirrored(real));
const markOf = (real) => `${REMOVED}${mirrored(real).slice(root.length)}.mark`;

function mirrored(real) {
  const drive = path.parse(real).root.slice(0, -1);
  const folder = Buffer.from(drive.toUpperCase()).toString("hex");
  return path.join(root, folder, real.slice(drive.length));
}

function realOf(file) {
  if (!liesIn(file, root)) return file;
  const below = file.slice(root.length) || path.sep;
  return below.replace(/^\\([0-9a-f]+)\b\\?/, (_, hex) => `${Buffer.from(hex, "hex")}\\`);
}

/** What `lstat` says, or nothing. */
function statusOf(file) {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** As `realpath`, but the end of the path need not exist. */
function withoutLinksIn(file) {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = path.dirname(file);
  return folder === file ? file : path.join(withoutLinksIn(folder), path.basename(file));
}

function withoutLinks(file) {
  const real = realOf(withoutLinksIn(mirrored(file)));
  return forReading(real) === real ? withoutLinksIn(real) : real;
}

function resolved(file, follow) {
  const whole = realOf(path.resolve(file));
  if (isShared(whole)) return whole;
  if (follow) return withoutLinks(whole);
  return path.join(withoutLinks(path.dirname(whole)), path.basename(whole));
}

function isRemoved(real) {
  if (!fs.existsSync(REMOVED)) return false;
  const folder = path.dirname(real);
  return fs.existsSync(markOf(real)) || (folder !== real && isRemoved(folder));
}

function forReading(real) {
  if (isShared(real)) return real; // on Windows, even a look at a pipe would use it up
  return statusOf(privateOf(real)) || isRemoved(real) ? privateOf(real) : real;
}

function forWriting(real) {
  const own = privateOf(real);
  if (forReading(real) === own) return own;
  const status = statusOf(real);
  if (status && !(status.isFile() || status.isDirectory() || status.isSymbolicLink())) return real;
  if (fs.existsSync(path.dirname(real))) fs.mkdirSync(path.dirname(own), { recursive: true });
  if (status?.isDirectory()) fs.mkdirSync(own);
  if (status?.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(real), own);
  if (status?.isFile()) {
    fs.copyFileSync(real, own);
    fs.utimesSync(own, status.atime, status.mtime);
  }
  return own;
}

function forRemoving(real) {
  const own = forWriting(real);
  if (own !== real && statusOf(real) && !isRemoved(real)) {
    const names = statusOf(own).isDirectory() ? namesIn(real) : [];
    for (const name of names) forRemoving(path.join(real, name));
    fs.mkdirSync(path.dirname(markOf(real)), { recursive: true });
    fs.writeFileSync(markOf(real), "");
  }
  return own;
}

/** Node lists a folder in the order of the names. */
function namesIn(real) {
  const place = forReading(real);
  const own = fs.readdirSync(place);
  if (place === real || isRemoved(real) || !statusOf(real)?.isDirectory()) return own;
  const kept = fs.readdirSync(real).filter((name) => !isRemoved(path.join(real, name)));
  const names = new Set([...kept, ...own]);
  names.delete(path.basename(REMOVED));
  return [...names].sort();
}

module.exports = { forReading, forRemoving, forWriting, namesIn, resolved, statusOf };
