// Lets a function's timers fire, and its promises settle.
"use strict";
const { CLOCK } = require("../sources.cjs");
const { delayOf, firstDue, pending, replaceTimers, takeNext } = require("../virtual_timers.cjs");
const { seen } = require("./seen.cjs");

const MAX_TURNS = 2000;
const MAX_STEPS = 8; // of a promise that waits for nothing, before node's own loop gets a turn
const MAX_REPEATS = 100; // of one interval
const { uptime } = process; // before it is watched

let onIdle = () => {};
let onNoTimers = () => {};

function fireNext() {
  const { next, rivals } = takeNext();
  const isEndless = next.firings >= MAX_REPEATS;
  if (isEndless) pending.delete(next.id);
  if (isEndless || rivals.length > 0) seen.sources.add(CLOCK);
  next.fire();
}

const isWorking = () => process.getActiveResourcesInfo().some((each) => /^(FS|Immed)/.test(each));

/** The clock must not jump past real work, which might have finished in time. */
function mustReallyWait() {
  if (pending.size === 0 || !isWorking()) return false;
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
    if (pending.size === 0) onNoTimers();
    if (!outcome && pending.size === 0) await Promise.race([settled, idle()]);
    if (outcome || pending.size === 0) break;
    within(fireNext);
  }
  if (outcome && "error" in outcome) throw outcome.error;
  return outcome;
}

/** A call may have put off its move, or something that changes its next one. */
async function fireAll(within) {
  for (let turns = 0; turns < MAX_TURNS && pending.size > 0; turns++) {
    if (isWorking()) seen.sources.add(CLOCK);
    within(fireNext);
    await nextTick();
  }
}

/** For an adapter: what a call comes to. One that gives no promise may put off its move instead. */
async function finished(value) {
  if (!(value instanceof Promise) && pending.size > 0) {
    await new Promise((resolve) => (onNoTimers = resolve));
  }
  return value;
}

const dropTimers = () => pending.clear();

function installTimers() {
  replaceTimers((virtual) => (...options) => {
    const handle = virtual(...options);
    // An interval that is started while the file loads belongs to its program, and never fires.
    if (seen.isLoading && pending.get(handle.id).repeats) pending.delete(handle.id);
    return handle;
  });
  globalThis.requestAnimationFrame = setTimeout;
  process.on("beforeExit", () => onIdle());
}

module.exports = { dropTimers, finished, fireAll, idle, installTimers, settle };
