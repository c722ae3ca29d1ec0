// For `node --require`: forces a whole program's rolls, shortens its timers, and notes all other
// chance. terminal.py explains the script and the notes.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const os = require("node:os");
const promisedTimers = require("node:timers/promises");
const tty = require("node:tty");
const { isMainThread } = require("node:worker_threads");

const TIMERS_FASTER_BY = 100;

function note(text) {
  fs.appendFileSync(process.env.TTT_NOTES, `${text}\n`);
}

/** Numbers from 0 up to 1. The same text gives the same ones. */
function seeded(text) {
  let count = 0;
  return () =>
    crypto.createHash("md5").update(`${text} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

function forceRolls() {
  let action = { line: null };

  function currentAction() {
    const [line] = fs.readFileSync(process.env.TTT_SCRIPT, "utf8").split("\n");
    if (line !== action.line) {
      const script = line.split(" ")[1];
      const forced = script.startsWith("e") ? script.slice(1).split(",").map(Number) : null;
      action = { line, forced, spare: seeded(script), branches: 1 };
    }
    return action;
  }

  function choose(width) {
    const now = currentAction();
    const mostBranches = Number(process.env.TTT_MOST_BRANCHES);
    const isPastTheCap = now.branches > mostBranches;
    now.branches *= width;
    if (!isPastTheCap) note(`roll ${width}`);
    if (!isPastTheCap && now.forced && now.branches > mostBranches) note("capped");
    if (isPastTheCap || !now.forced) return Math.floor(now.spare() * width);
    return Math.min(now.forced.shift() ?? 0, width - 1);
  }

  const exploration = globalThis.__ttt.explore(choose, () => currentAction().spare());
  exploration.sampledAs = {
    add: () => note("uses a random number that is not just scaled, compared and rounded"),
  };
}

function announce(holder, name, source) {
  let isNoted = false;
  const notice = () => {
    if (!isNoted) note(`uses ${source}`);
    isNoted = true;
  };
  const watched = new Proxy(holder[name], {
    apply(real, self, args) {
      notice();
      return Reflect.apply(real, self, args);
    },
    construct(real, args, kind) {
      if (args.length === 0) notice(); // only then does a Date read the clock
      return Reflect.construct(real, args, kind);
    },
  });
  Object.defineProperty(holder, name, { value: watched });
}

function watchOtherChance() {
  announce(Date, "now", "the clock");
  announce(globalThis, "Date", "the clock");
  announce(performance, "now", "the clock");
  announce(process.hrtime, "bigint", "the clock");
  for (const name of ["hrtime", "uptime", "cpuUsage"]) announce(process, name, "the clock");
  for (const name of ["freemem", "loadavg", "uptime"]) {
    announce(os, name, "the state of the machine");
  }
  announce(AbortSignal, "timeout", "a time limit");
  const { pid } = process;
  Object.defineProperty(process, "pid", {
    get() {
      note("uses its process id");
      return pid;
    },
  });
  for (const name of ["randomInt", "randomBytes", "randomUUID", "randomFillSync"]) {
    announce(crypto, name, "node's crypto");
  }
  announce(crypto.webcrypto, "getRandomValues", "node's crypto");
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
    if (running.size > 0) note("uses a time limit");
    return push.apply(this, typed);
  };
}

if (isMainThread) {
  // Opening the terminal makes it the program's own, so that /dev/tty works.
  fs.closeSync(fs.openSync(fs.readlinkSync("/proc/self/fd/0"), "r+"));
  forceRolls();
  watchOtherChance();
  shortenTimers();
  watchRacesWithThePerson();
  syncBuiltinESMExports();
}
