// Notes each source of chance or time that a whole program uses, and skips its sleeps.
"use strict";
const childProcess = require("node:child_process");
const { CLOCK, STARTERS, announce, watchClocks, watchSources } = require("../sources.cjs");
const { firstDue, pending, replaceTimers, takeNext } = require("../virtual_timers.cjs");

const PATIENCE = 25_000; // milliseconds. The person lets a shorter timer run out
const SHORTEST_PAUSE = 10; // a timer that is shorter only gives way in the middle of some work
// Commands that only wait, or change how the console looks.
const COSMETIC = /^\s*(cmd \/c )?(cls|clear|color|title|mode|tput|chcp|pause|sleep)\b[^|&;]*$/;

/** What this game has used. */
const sources = new Set();
const note = (source) => sources.add(source);
const roughDelayOf = (timer) => Number(__ttt.peek(timer.delay));

function hasTimerToFire(isListening) {
  if (!isListening) return [...pending.values()].some((timer) => timer.keepsAlive);
  return pending.size > 0 && !(roughDelayOf(firstDue()) >= PATIENCE);
}

function fireTimer() {
  const { next, rivals } = takeNext();
  const isASpinner = (pair) =>
    pair.some((timer) => timer.repeats) &&
    pair.every((timer) => roughDelayOf(timer) >= SHORTEST_PAUSE);
  if (!rivals.every((rival) => isASpinner([next, rival]))) note(CLOCK);
  next.fire();
}

/** A timer that is still running when the person answers would have fired for a slower one. */
function noteTimeLimit() {
  if (pending.size > 0) note("a time limit");
}

/** `isPlaying` tells whether a game is on. `beforeCommand` may throw, to stop one. */
function watchChance(isPlaying, beforeCommand) {
  // Between games, node reads the process id for `import`. What counts is the use of that.
  function give(value, source) {
    if (!isPlaying()) return { [Symbol.toPrimitive]: () => give(value, source) };
    note(source);
    return value;
  }
  watchClocks(give);
  watchSources(note);
  announce(childProcess, STARTERS, ([command]) => {
    beforeCommand();
    if (!COSMETIC.test(command)) note("another program");
  });
  const { execSync } = childProcess;
  childProcess.execSync = (command, options) =>
    COSMETIC.test(command) ? "" : execSync(command, options);

  // Node's own function refuses what is no callback.
  replaceTimers((virtual, real) => (callback, ...rest) => {
    return (typeof callback === "function" ? virtual : real)(callback, ...rest);
  });
  // The virtual clock stands still during such work, where a real one might have cut it short.
  for (const holder of [globalThis, require("node:timers"), require("node:timers/promises")]) {
    announce(holder, ["setImmediate"], () => pending.size > 0 && note(CLOCK));
  }
  const { wait } = Atomics;
  Atomics.wait = (cells, index, value, delay) =>
    wait(cells, index, value, sources.has("another thread") ? delay : 0);
}

module.exports = { fireTimer, hasTimerToFire, noteTimeLimit, sources, watchChance };
