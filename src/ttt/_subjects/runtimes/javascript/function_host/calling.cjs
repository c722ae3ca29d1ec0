// Answers the requests that call the engine.
"use strict";
const { adapted } = require("./adapter.cjs");
const { afterLoading } = require("./loading.cjs");
const { run } = require("./running.cjs");

const SLOW_SECONDS = 0.005;
const MAX_TRIES = 4;
const { cpuUsage, uptime } = process;
const share = { value: 1, since: 0, processor: 0 };

function processorSeconds() {
  const { user, system } = cpuUsage();
  return (user + system) / 1e6;
}

/** Turns wall time into processor time, which costs too much to measure for each quick call. */
function shareOfProcessor() {
  if (uptime() - share.since > SLOW_SECONDS) {
    const [wall, processor] = [uptime(), processorSeconds()];
    share.value = Math.min(1, (processor - share.processor) / (wall - share.since));
    Object.assign(share, { since: wall, processor });
  }
  return share.value;
}

/** node can only stop a call by the wall clock, so on a busy machine it may need more tries. */
async function runWithin(limit, call, script, settings) {
  for (let tries = 1; ; tries++) {
    const began = processorSeconds();
    const reply = await run(call, script, settings, limit * tries ** 2);
    const wasCutShort = reply.timed_out && processorSeconds() - began < limit / 2;
    if (!wasCutShort || tries === MAX_TRIES) return reply;
  }
}

/** The `Reply` for one board of an `Ask`. */
async function answer(ask, index, settings) {
  if (ask.restore && index === 0) afterLoading.snapshot.restore();
  const call = () => {
    const move = ask.probe ? adapted(ask.probe, settings) : afterLoading.move;
    return move(ask.boards[index], ask.side);
  };
  const [script, began] = [ask.scripts[index], uptime()];
  const reply = await (ask.limit
    ? runWithin(ask.limit, call, script, settings)
    : run(call, script, settings));
  const seconds = uptime() - began;
  if (seconds > SLOW_SECONDS) reply.slow = true;
  if (reply.widths) reply.seconds = seconds * shareOfProcessor();
  reply.source ??= afterLoading.source;
  return reply;
}

module.exports = { answer };
