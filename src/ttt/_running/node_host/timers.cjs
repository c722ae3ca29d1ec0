// Timers on a clock that jumps: they fire in their real order, with no waiting.
"use strict";
const nodeTimers = require("node:timers");
const timerPromises = require("node:timers/promises");
const { unmarked } = require("./marks.cjs");
const { seen } = require("./seen.cjs");
const { CLOCK } = require("./sources.cjs");

const MAX_TURNS = 2000;

let pending = [];
let timersMade = 0;
let turn = 0;
let onIdle = () => {};

function setTimeout(callback, delay, ...options) {
  timersMade += 1;
  pending.push({ id: timersMade, turn, delay, fire: () => callback(...options) });
  return timersMade;
}

function clearTimeout(id) {
  pending = pending.filter((timer) => timer.id !== unmarked(id));
}

/** A lone timer's delay decides nothing, so it may well be random. */
function fireNext() {
  const delayOf = (timer) => Number(timer.delay) || 0;
  const next = pending.reduce((first, timer) => (delayOf(timer) < delayOf(first) ? timer : first));
  pending = pending.filter((timer) => timer !== next);
  // If it races with a timer that was set at another moment, or with real work, speed decides.
  if (pending.some((timer) => timer.turn !== next.turn) || isWorking()) seen.causes.add(CLOCK);
  turn += 1;
  next.fire();
}

const isWorking = () => process.getActiveResourcesInfo().some((each) => /^(FS|Immed)/.test(each));

/** Resolves once node has nothing left to do. A server would keep it busy for ever. */
function idle() {
  if (process.getActiveResourcesInfo().includes("TCPServerWrap")) return nextTick();
  return new Promise((resolve) => {
    onIdle = () => {
      onIdle = () => {};
      setImmediate(resolve);
    };
  });
}

const nextTick = () => new Promise((resolve) => setImmediate(resolve));

/** Waits for a promise. Returns `{ value }`, or null if nothing that is left could settle it. */
async function settle(promise, within = (action) => action()) {
  let outcome = null;
  const settled = promise.then(
    (value) => (outcome = { value }),
    (error) => (outcome = { error }),
  );
  for (let turns = 0; turns < MAX_TURNS && !outcome; turns++) {
    await nextTick();
    if (!outcome && pending.length === 0) await Promise.race([settled, idle()]);
    if (outcome || pending.length === 0) break;
    within(fireNext);
  }
  if (outcome && "error" in outcome) throw outcome.error;
  return outcome;
}

/** A call that returns at once may have put off its move. */
async function fireAll(within) {
  for (let turns = 0; turns < MAX_TURNS && pending.length > 0; turns++) {
    within(fireNext);
    await nextTick();
  }
}

function dropTimers() {
  pending = [];
}

function installTimers() {
  const timers = { setTimeout, clearTimeout, setInterval: () => 0 };
  Object.assign(globalThis, timers, { requestAnimationFrame: setTimeout });
  Object.assign(nodeTimers, timers);
  timerPromises.setTimeout = (delay, value) => {
    return new Promise((resolve) => setTimeout(resolve, delay, value));
  };
  process.on("beforeExit", () => onIdle());
}

module.exports = { dropTimers, fireAll, idle, installTimers, settle };
