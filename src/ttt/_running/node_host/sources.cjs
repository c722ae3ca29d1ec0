// Watches the sources of variation that cannot be enumerated.
"use strict";
const childProcess = require("node:child_process");
const crypto = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const threads = require("node:worker_threads");
const { Marked, unmarked, wrapMethods } = require("./marks.cjs");
const { seen } = require("./seen.cjs");
require("../javascript/intl.cjs");

const CLOCK = { source: "the clock" };
const time = (value) => (seen.isExploring ? new Marked(value, CLOCK) : value);

function watchClocks() {
  const reading = (read, holder, options) => time(read.apply(holder, options.map(unmarked)));
  wrapMethods(Date, ["now"], reading);
  wrapMethods(performance, ["now"], reading);
  wrapMethods(process, ["uptime", "cpuUsage"], reading);
  wrapMethods(process.hrtime, ["bigint"], reading);
  wrapMethods(process, ["hrtime"], (read, _, [since]) => read(since?.map(unmarked)).map(time));
  if (globalThis.Temporal) {
    const { Now } = globalThis.Temporal;
    wrapMethods(Now, Object.getOwnPropertyNames(Now), reading);
  }
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => time(RealDate()),
    construct(RealDate, parts, subclass) {
      const isNow = parts.length === 0 || parts[0] instanceof Marked;
      const date = Reflect.construct(RealDate, isNow ? parts.map(unmarked) : parts, subclass);
      return isNow ? time(date) : date;
    },
  });
}

function watchCalls(holder, names, source) {
  wrapMethods(holder, names, (original, self, options) => {
    seen.causes.add({ source });
    return original.apply(self, options);
  });
}

/** It may save the time in a file, or read chance from one. */
function watchFiles() {
  const saving = (save, self, options) => save.apply(self, options.map(unmarked));
  const reading = (read, self, options) => {
    if (["/dev/random", "/dev/urandom"].includes(options[0]))
      seen.causes.add({ source: options[0] });
    return read.apply(self, options);
  };
  for (const [names, call] of [
    [["appendFile", "writeFile"], saving],
    [["open", "readFile"], reading],
  ]) {
    wrapMethods(fs, [...names, ...names.map((name) => `${name}Sync`)], call);
    wrapMethods(fs.promises, names, call);
  }
}

function watchSources() {
  watchClocks();
  watchFiles();
  const generators = ["randomBytes", "randomFill", "randomFillSync", "randomInt", "randomUUID"];
  watchCalls(crypto, generators, "crypto");
  watchCalls(crypto.webcrypto, ["getRandomValues", "randomUUID"], "crypto");
  const starters = ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"];
  watchCalls(childProcess, starters, "another program");
  watchCalls(os, ["freemem", "loadavg", "uptime"], "the state of the machine");
  watchCalls(AbortSignal, ["timeout"], "a time limit");
  watchCalls(globalThis, ["fetch"], "the network");
  threads.Worker = class extends threads.Worker {
    constructor(...options) {
      super(...options);
      seen.causes.add({ source: "another thread" });
    }
  };
  const { pid } = process;
  Object.defineProperty(process, "pid", {
    get: () => new Marked(pid, { source: "its process id" }),
  });
}

module.exports = { CLOCK, watchSources };
