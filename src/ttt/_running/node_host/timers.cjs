// Timers on a clock that jumps: they fire in their real order, with no waiting.
"use strict";

let [pending, time, made] = [[], 0, 0];

function setTimeout(callback, delay, ...args) {
  pending.push({ id: ++made, due: time + (Number(delay) || 0), fire: () => callback(...args) });
  return made;
}

function fireNext() {
  const next = pending.reduce((first, timer) => (timer.due < first.due ? timer : first));
  [pending, time] = [pending.filter((timer) => timer !== next), next.due];
  next.fire();
}

function install() {
  const clearTimeout = (id) => void (pending = pending.filter((timer) => timer.id !== id));
  Object.assign(globalThis, { setTimeout, clearTimeout, requestAnimationFrame: setTimeout, setInterval: () => 0 });
}

module.exports = { clear: () => (pending = []), fireNext, install, waiting: () => pending.length > 0 };
