// Answers the requests that call the engine.
"use strict";
const { functions, keyOf } = require("./files.cjs");
const { afterLoading } = require("./loading.cjs");
const namespace = require("./namespace.cjs");
const { prepare, run } = require("./running.cjs");
const { watchedCall } = require("./watching.cjs");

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

/** Nothing is watched. node can only stop a call by the wall clock, so it may need more tries. */
async function probe(call, settings) {
  for (let tries = 1; ; tries++) {
    if (call.restore) afterLoading.memory.restore();
    const began = processorSeconds();
    const seconds = (call.limit ?? 0) * tries ** 2;
    const { reply } = await run(call, prepare(call, settings), settings, seconds);
    const wasCutShort = reply.timed_out && processorSeconds() - began < call.limit / 2;
    if (!wasCutShort || tries === MAX_TRIES) return reply;
  }
}

/** The host's own failure, such as to set a `const`, is never the engine's. */
const ownFailure = (error) => ({
  error: String(error),
  lacked: `the call that was asked for (${error?.message})`,
});

/** Returns the `Reply` to one call. */
async function answer(call, settings) {
  const began = uptime();
  const isProbe = call.limit || call.restore;
  const reply = await (isProbe ? probe : watchedCall)(call, settings).catch(ownFailure);
  const seconds = uptime() - began;
  if (seconds > SLOW_SECONDS) reply.slow = true;
  if (reply.widths) reply.seconds = seconds * shareOfProcessor();
  return reply;
}

/** The calls of a `Calls`, or those that an `Ask` comes to. */
function callsFor(request, settings) {
  if (request.do !== "ask") return request.calls ?? [];
  const [code] = namespace.callable(settings.function);
  const third = functions.get(keyOf(code))?.parameters[2];
  const game = third?.name === "game" ? [{ known: "game" }] : [];
  return request.boards.map((board, index) => ({
    function: settings.function,
    args: [board, request.side, ...game],
    options: settings.options,
    script: request.scripts[index],
    limit: request.limit,
  }));
}

module.exports = { answer, callsFor };
