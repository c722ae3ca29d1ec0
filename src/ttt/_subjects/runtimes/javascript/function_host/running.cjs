// One run of the engine's function, and what came of it.
"use strict";
const { createHash } = require("node:crypto");
const vm = require("node:vm");
const { withoutOwnFrames } = require("../loader.cjs");
const { ADAPTER } = require("./adapter.cjs");
const { files } = require("./files.cjs");
const { forgetStandIns, seen } = require("./seen.cjs");
const { CLOCK } = require("../sources.cjs");
const { forgetPassingScopes } = require("./snapshot.cjs");
const { Waited } = require("./stand_ins.cjs");
const { lacksPageGlobal } = require("./start_up.cjs");
const { mayHaveCaused } = require("./taint.cjs");
const { dropTimers, fireAll, settle } = require("./timers.cjs");
const { encode } = require("./values.cjs");

const runLimited = new vm.Script("__ttt.limitedAction()");

// A saved replay such as `--draws s621` needs these very numbers. A page has no quick SHA-1.
__ttt.sparesFor = (script) => {
  let taken = 0;
  return () => {
    const digest = createHash("sha1").update(`${script} ${taken++}`).digest();
    return Number(digest.readBigUInt64BE() >> 11n) / 2 ** 53;
  };
};

async function invoke(call, seconds) {
  function within(action) {
    if (!seconds) return action();
    __ttt.limitedAction = action;
    return runLimited.runInThisContext({ timeout: Math.ceil(seconds * 1000) });
  }
  const value = within(call);
  if (!(value instanceof Promise)) {
    await fireAll(within);
    return { value };
  }
  const outcome = await settle(value, within);
  if (!outcome) throw new Waited("It waits for something that never comes.");
  await fireAll(within).catch(() => seen.sources.add(CLOCK)); // such as an alarm that was left on
  return outcome;
}

const traceOf = (error) => withoutOwnFrames(String(error?.stack ?? error));

/** What an error shows that the host did not give the engine. */
function lackedBy(error) {
  const isMissingModule = /MODULE_NOT_FOUND|ERR_VM_DYNAMIC_IMPORT|ERR_REQUIRE_ESM/.test(
    error?.code,
  );
  if (isMissingModule) return `a module (${error.message.split("\n")[0]})`;
  if (error?.syscall) return `something on its own machine (${error.message})`;
  if (mayHaveCaused(error)) return `a plain value (${error.message})`;
  if (lacksPageGlobal(error)) return `a global from its page (${error.message})`;
  const missing =
    error instanceof ReferenceError && error.message.match(/^([\w$]+) is not defined/);
  if (missing && files.some(({ source }) => source.includes(`${missing[1]} =`))) {
    return `the ${missing[1]} that its program sets (give it with --set ${missing[1]}=VALUE)`;
  }
  const isEarly = error instanceof ReferenceError && /before initialization/.test(error.message);
  if (isEarly) return `a part of its file that had not run (${error.message})`;
  const stack = String(error?.stack);
  const isOurs = stack.includes(ADAPTER) && !/^\s+at .*:\d+/m.test(traceOf(error));
  return isOurs ? `another call than that of its adapter (${error.message})` : "";
}

function failure(error) {
  return {
    error: traceOf(error) || "It threw an empty text.",
    timed_out: error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT",
    waited: error instanceof Waited,
    lacked: lackedBy(error),
  };
}

/** The fields of a `Reply` that tell of the rolls. */
function rollsTaken() {
  const { script, widths, capped, unseen_source } = __ttt.taken();
  if (unseen_source) seen.sources.add(`${unseen_source} within the call`);
  if (widths.length === 0) return script ? { rolls: script } : {};
  const chance = seen.exploration.gaveUp ? [1, 1] : seen.exploration.chance();
  return { rolls: script, widths, capped, chance: chance.map(String), looped: seen.hasLooped };
}

/** Returns the `Reply`. */
async function run(call, script, settings, seconds = 0) {
  const exploration = __ttt.follow(script, settings.max_reruns);
  Object.assign(seen, { sources: new Set(), exploration, hasLooped: false });
  forgetStandIns();
  forgetPassingScopes();
  dropTimers();
  const reply = await invoke(call, seconds).catch(failure);
  reply.value = encode(reply.value);
  Object.assign(reply, rollsTaken());
  if (seen.standInUsed) reply.stand_in_used = seen.standInUsed;
  if (seen.standInRead) reply.stand_in_read = seen.standInRead;
  [reply.source] = seen.sources;
  return reply;
}

module.exports = { run, traceOf };
