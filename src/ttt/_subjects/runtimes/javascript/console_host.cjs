// For `node --require`: forces a whole program's rolls, shortens its timers, and notes all other
// chance. terminal.py explains the script and the notes.
"use strict";
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const promisedTimers = require("node:timers/promises");
const tty = require("node:tty");
const { isMainThread } = require("node:worker_threads");
const { watchClocks, watchSources } = require("./sources.cjs");

const TIMERS_FASTER_BY = 100;
const sourcesNoted = new Set();

function note(text) {
  fs.appendFileSync(process.env.TTT_NOTES, `${text}\n`);
}

function noteSource(source) {
  if (!sourcesNoted.has(source)) note(`uses ${source}`);
  sourcesNoted.add(source);
}

function forceRolls() {
  require("./rolls.js");
  require("./scripts.js");
  const { hookImport, hookRequire } = require("./loader.cjs");
  hookRequire();
  // Watching imports costs a thread, which a program that has none can spare.
  if (JSON.parse(process.env.TTT_REWRITER).imports) hookImport();

  let latest = null;
  __ttt.listener = {
    beforeRoll() {
      const [line] = fs.readFileSync(process.env.TTT_SCRIPT, "utf8").split("\n");
      if (line !== latest) __ttt.follow(line.split(" ")[1], process.env.TTT_MOST_BRANCHES, true);
      latest = line;
    },
    onRoll(width, isCapped) {
      note(`roll ${width}`);
      if (isCapped) note("capped");
    },
    onSample: () => noteSource(__ttt.SAMPLED),
  };
}

function shortenTimers() {
  const shortened = (delay) => globalThis.__ttt.peek(delay ?? 0) / TIMERS_FASTER_BY;
  for (const name of ["setTimeout", "setInterval"]) {
    globalThis[name] = new Proxy(globalThis[name], {
      apply: (real, _, [action, delay, ...args]) => real(action, shortened(delay), ...args),
    });
  }
  const wait = promisedTimers.setTimeout;
  promisedTimers.setTimeout = (delay, ...args) => wait(shortened(delay), ...args);
}

/** A timer that is still running when the person answers would have fired for a slower one. */
function watchRacesWithThePerson() {
  const running = new Set();
  const { setTimeout: start, clearTimeout: stop } = globalThis;
  globalThis.setTimeout = new Proxy(start, {
    apply(real, _, [action, ...rest]) {
      function fire(...args) {
        running.delete(timer);
        return action.apply(this, args);
      }
      const timer = real(fire, ...rest);
      running.add(timer);
      return timer;
    },
  });
  globalThis.clearTimeout = (timer) => {
    running.delete(timer);
    stop(timer);
  };
  const { push } = tty.ReadStream.prototype;
  tty.ReadStream.prototype.push = function (...typed) {
    if (running.size > 0) noteSource("a time limit");
    return push.apply(this, typed);
  };
}

if (isMainThread) {
  // Opening the terminal makes it the program's own, so that /dev/tty works.
  fs.closeSync(fs.openSync(fs.readlinkSync("/proc/self/fd/0"), "r+"));
  forceRolls();
  watchClocks((value, source) => {
    noteSource(source);
    return value;
  });
  watchSources(noteSource);
  shortenTimers();
  watchRacesWithThePerson();
  syncBuiltinESMExports();
}
