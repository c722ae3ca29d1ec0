// Gives a function tainted values for the time, and has the watch on all other sources begin.
"use strict";
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { announce, watchSources } = require("../sources.cjs");
const { seen } = require("./seen.cjs");
const { Tainted, untainted, wrapMethods } = require("./taint.cjs");

const CLOCK = "the clock";
const time = (value) => (seen.exploration || seen.isLoading ? new Tainted(value, CLOCK) : value);

function watchClocks() {
  const reading = (read, holder, options) => time(read.apply(holder, options.map(untainted)));
  wrapMethods(Date, ["now"], reading);
  wrapMethods(performance, ["now"], reading);
  wrapMethods(process, ["uptime", "cpuUsage"], reading);
  wrapMethods(process.hrtime, ["bigint"], reading);
  wrapMethods(process, ["hrtime"], (read, _, [since]) => read(since?.map(untainted)).map(time));
  if (globalThis.Temporal) {
    const { Now } = globalThis.Temporal;
    wrapMethods(Now, Object.getOwnPropertyNames(Now), reading);
  }
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => time(RealDate()),
    construct(RealDate, parts, subclass) {
      const isNow = parts.length === 0 || parts[0] instanceof Tainted;
      const date = Reflect.construct(RealDate, isNow ? parts.map(untainted) : parts, subclass);
      return isNow ? time(date) : date;
    },
  });
}

/** It may save the time in a file. */
function letFilesTakeTaint() {
  const saving = (save, self, options) => save.apply(self, options.map(untainted));
  wrapMethods(fs, ["appendFile", "appendFileSync", "writeFile", "writeFileSync"], saving);
  wrapMethods(fs.promises, ["appendFile", "writeFile"], saving);
}

function watchChance() {
  watchClocks();
  letFilesTakeTaint();
  watchSources((source) => seen.sources.add(source));
  const starters = ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"];
  announce(childProcess, starters, () => seen.sources.add("another program"));
  const { pid } = process;
  Object.defineProperty(process, "pid", { get: () => new Tainted(pid, "its process id") });
}

module.exports = { CLOCK, watchChance };
