// Timers on a clock that jumps: they fire in their real order, with no waiting.
"use strict";
const nodeTimers = require("node:timers");
const timerPromises = require("node:timers/promises");
const { promisify } = require("node:util");
const { untainted } = require("./taint.cjs");
const { seen } = require("./seen.cjs");
const { CLOCK } = require("../sources.cjs");

const MAX_TURNS = 2000;
const MAX_STEPS = 8; // of a promise that waits for nothing, before node's own loop gets a turn
const MAX_REPEATS = 100; // of one interval
const { uptime } = process; // before it is watched

let pending = [];
let timersMade = 0;
let turn = 0;
let now = 0; // on the clock that jumps
let onIdle = () => {};
let onNoTimers = () => {};

/** What the engine holds. A page's script takes it for a number, and node's calls its methods. */
class Handle {
  id = ++timersMade;

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

function schedule(id, delay, fire) {
  pending.push({ id, turn, setAt: now, reallySetAt: uptime(), delay, fire });
}

function setTimeout(callback, delay, ...options) {
  const handle = new Handle();
  schedule(handle.id, delay, () => callback(...options));
  return handle;
}

/** One that is started while the file loads belongs to its program, and never fires. */
function setInterval(callback, delay, ...options) {
  const handle = new Handle();
  let repeats = 0;
  function fire() {
    if (++repeats < MAX_REPEATS) schedule(handle.id, delay, fire);
    else seen.sources.add(CLOCK);
    callback(...options);
  }
  if (!seen.isLoading) schedule(handle.id, delay, fire);
  return handle;
}

function clearTimeout(handle) {
  const id = untainted(handle?.id ?? handle);
  pending = pending.filter((timer) => timer.id !== id);
}

const delayOf = (timer) => Number(timer.delay) || 0;
const dueAt = (timer) => timer.setAt + delayOf(timer);

/** A lone timer's delay decides nothing, so it may well be random, and is not read. */
const firstDue = () => pending.reduce((a, b) => (dueAt(b) < dueAt(a) ? b : a));

function fireNext() {
  const next = firstDue();
  pending = pending.filter((timer) => timer !== next);
  if (pending.length > 0) now = dueAt(next);
  // If it races with a timer that was set at another moment, speed decides.
  if (pending.some((timer) => timer.turn !== next.turn)) seen.sources.add(CLOCK);
  turn += 1;
  next.fire();
}

const isWorking = () => process.getActiveResourcesInfo().some((each) => /^(FS|Immed)/.test(each));

/** The clock must not jump past real work, which might have finished in time. */
function mustReallyWait() {
  if (pending.length === 0 || !isWorking()) return false;
  seen.sources.add(CLOCK);
  const next = firstDue();
  return (uptime() - next.reallySetAt) * 1000 < delayOf(next);
}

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
  for (let steps = 0; steps < MAX_STEPS && !outcome; steps++) await null;
  for (let turns = 0; turns < MAX_TURNS && !outcome; turns++) {
    await nextTick();
    while (!outcome && mustReallyWait()) await nextTick();
    if (pending.length === 0) onNoTimers();
    if (!outcome && pending.length === 0) await Promise.race([settled, idle()]);
    if (outcome || pending.length === 0) break;
    within(fireNext);
  }
  if (outcome && "error" in outcome) throw outcome.error;
  return outcome;
}

/** A call may have put off its move, or something that changes its next one. */
async function fireAll(within) {
  for (let turns = 0; turns < MAX_TURNS && pending.length > 0; turns++) {
    if (isWorking()) seen.sources.add(CLOCK);
    within(fireNext);
    await nextTick();
  }
}

/** For an adapter: what a call comes to. One that gives no promise may put off its move instead. */
async function finished(value) {
  if (!(value instanceof Promise) && pending.length > 0) {
    await new Promise((resolve) => (onNoTimers = resolve));
  }
  return value;
}

function dropTimers() {
  pending = [];
}

function installTimers() {
  const timers = { setTimeout, clearTimeout, setInterval, clearInterval: clearTimeout };
  Object.assign(globalThis, timers, { requestAnimationFrame: setTimeout });
  Object.assign(nodeTimers, timers);
  timerPromises.setTimeout = (delay, value) => {
    return new Promise((resolve) => setTimeout(resolve, delay, value));
  };
  setTimeout[promisify.custom] = timerPromises.setTimeout;
  process.on("beforeExit", () => onIdle());
}

module.exports = { dropTimers, finished, fireAll, idle, installTimers, settle };
