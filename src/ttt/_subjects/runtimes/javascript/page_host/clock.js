// The page's timers. They run only when `runNextTimer` is called, and the clock jumps to meet them.
// Between timers the clock runs as usual, so that a search which watches it still ends.

const FRAME_MS = 100; // fewer frames than a screen shows, since each must be looked at
const real = {
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
};
const timers = new Map();
let lastTimerId = 0;
let skippedMs = 0;

function addTimer(callback, delay, options, repeats) {
  const wait = Math.max(Number(__ttt.peek(delay)) || 0, repeats ? 10 : 1);
  const action = typeof callback === "function" ? callback : new Function(callback);
  const run = () => action(...options);
  timers.set(++lastTimerId, { run, due: skippedMs + wait, period: repeats ? wait : null });
  return lastTimerId;
}

/** Runs the first timer that is due by `limit`, on the scale of `skippedMs`. False if none is. */
function runNextTimer(limit) {
  let [id, first] = [null, null];
  for (const [eachId, timer] of timers) {
    if (timer.due <= limit && (!first || timer.due < first.due)) [id, first] = [eachId, timer];
  }
  skippedMs = Math.max(skippedMs, first ? first.due : limit);
  if (!first) return false;
  if (first.period) first.due += first.period;
  else timers.delete(id);
  try {
    first.run();
  } catch (error) {
    reportError(error);
  }
  return true;
}

window.setTimeout = (callback, delay, ...options) => addTimer(callback, delay, options, false);
window.setInterval = (callback, delay, ...options) => addTimer(callback, delay, options, true);
window.requestAnimationFrame = (callback) =>
  addTimer(() => callback(performance.now()), FRAME_MS - (skippedMs % FRAME_MS), [], false);
window.requestIdleCallback = (callback) =>
  addTimer(callback, 1, [{ didTimeout: false, timeRemaining: () => 50 }], false);
window.clearTimeout = window.clearInterval = (id) => void timers.delete(id);
window.cancelAnimationFrame = window.cancelIdleCallback = window.clearTimeout;

const [realNow, realDateNow] = [performance.now.bind(performance), Date.now];
performance.now = () => realNow() + skippedMs;
Date.now = () => realDateNow() + Math.round(skippedMs);
window.Date = new Proxy(Date, {
  construct: (target, options, kind) =>
    Reflect.construct(target, options.length ? options : [Date.now()], kind),
});

/** Brings every CSS animation and transition to its end. True if there was one. */
function finishAnimations() {
  let hasFinishedAny = false;
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running") continue;
    const hasAnEnd = Number.isFinite(animation.effect.getComputedTiming().endTime);
    if (hasAnEnd) animation.finish();
    else animation.cancel();
    hasFinishedAny ||= hasAnEnd;
  }
  return hasFinishedAny;
}
