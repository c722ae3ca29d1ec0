// Timers on a clock that jumps: they fire in their real order, with no waiting.
"use strict";
const nodeTimers = require("node:timers");
const timerPromises = require("node:timers/promises");
const { promisify } = require("node:util");

const LONGEST_DELAY = 2 ** 31 - 1;
const { uptime } = process; // before it is watched

const pending = new Map(); // by id, in the order in which they were set
let timersMade = 0;
let turn = 0;
let now = 0; // on the clock that jumps

/** What the code holds. A page's script takes it for a number, and node's calls its methods. */
class Handle {
  id = ++timersMade;
  #timer;

  constructor(callback, delay, options, repeats) {
    const fire = () => callback.apply(this, options);
    this.#timer = { id: this.id, delay, fire, repeats, firings: 0, keepsAlive: true };
    this.refresh();
  }

  refresh() {
    schedule(this.#timer);
    return this;
  }

  ref() {
    this.#timer.keepsAlive = true;
    return this;
  }

  unref() {
    this.#timer.keepsAlive = false;
    return this;
  }

  hasRef() {
    return this.#timer.keepsAlive;
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

function schedule(timer) {
  pending.delete(timer.id);
  pending.set(timer.id, Object.assign(timer, { turn, setAt: now, reallySetAt: uptime() }));
}

const setTimeout = (callback, delay, ...options) => new Handle(callback, delay, options, false);
const setInterval = (callback, delay, ...options) => new Handle(callback, delay, options, true);

function clearTimeout(handle) {
  pending.delete(Number(__ttt.peek(handle)));
}

function promisedTimeout(delay, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const handle = setTimeout(resolve, delay, value);
    if (!ref) handle.unref();
    signal?.addEventListener("abort", () => {
      clearTimeout(handle);
      reject(signal.reason);
    });
  });
}

const delayOf = ({ delay }) => (delay >= 1 && delay <= LONGEST_DELAY ? Number(delay) : 1);
const dueAt = (timer) => timer.setAt + delayOf(timer);

/** A lone timer's delay decides nothing, so it may well be random, and is not read. */
const firstDue = () => [...pending.values()].reduce((a, b) => (dueAt(b) < dueAt(a) ? b : a));

/** Also gives the timers that it races with. They were set at another moment, so speed decides. */
function takeNext() {
  const next = firstDue();
  pending.delete(next.id);
  if (pending.size > 0) now = dueAt(next);
  const rivals = [...pending.values()].filter((timer) => timer.turn !== next.turn);
  turn += 1;
  next.firings += 1;
  if (next.repeats) schedule(next);
  return { next, rivals };
}

/** `adapt` gives what the code gets in the place of `setTimeout` and `setInterval`. */
function replaceTimers(adapt) {
  const timers = { clearTimeout, clearInterval: clearTimeout };
  timers.setTimeout = adapt(setTimeout, globalThis.setTimeout);
  timers.setInterval = adapt(setInterval, globalThis.setInterval);
  timers.setTimeout[promisify.custom] = promisedTimeout;
  timerPromises.setTimeout = promisedTimeout;
  Object.assign(globalThis, timers);
  Object.assign(nodeTimers, timers);
}

module.exports = { delayOf, firstDue, pending, replaceTimers, takeNext };
