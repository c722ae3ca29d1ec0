// One run of the engine's function, and what came of it.
"use strict";
const vm = require("node:vm");
const { Marked } = require("./marks.cjs");
const namespace = require("./namespace.cjs");
const { followScript } = require("./scripts.cjs");
const { forgetStandIns, seen } = require("./seen.cjs");
const { CLOCK } = require("./sources.cjs");
const { Waited } = require("./stand_ins.cjs");
const { lacksPageGlobal } = require("./start_up.cjs");
const { dropTimers, fireAll, settle } = require("./timers.cjs");
const { decode, encode } = require("./values.cjs");

const MAX_TRACE = 4000;
const runLimited = new vm.Script("__ttt.limitedAction()");

/** Sets the variables that the call names. Returns its board, its arguments and all it was given. */
function prepare(call, settings) {
  const [width, height, k] = settings.game;
  const known = { board: decode(call.board), game: { width, height, k } };
  const given = [];
  for (const [name, value] of Object.entries(call.set ?? {})) {
    const isBoard = value?.known === "board";
    given.push(namespace.set(name, decode(value, known), isBoard && Boolean(call.board.sparse)));
    if (isBoard) known.board = given.at(-1);
  }
  const args = decode(call.args, known);
  if (Object.keys(call.options ?? {}).length > 0) args.push(call.options);
  return { board: known.board, args, given };
}

async function invoke(call, args, seconds) {
  function within(action) {
    if (!seconds) return action();
    __ttt.limitedAction = action;
    return runLimited.runInThisContext({ timeout: Math.ceil(seconds * 1000) });
  }
  const [code, self] = namespace.callable(call.function);
  const value = within(() => code.apply(self, args));
  if (!(value instanceof Promise)) {
    await fireAll(within);
    return { value };
  }
  const outcome = await settle(value, within);
  if (!outcome) throw new Waited("It waits for something that never comes.");
  await fireAll(within).catch(() => seen.causes.add(CLOCK)); // such as an alarm that was left on
  return outcome;
}

/** An error's trace, without the lines that are node's or the host's. */
function traceOf(error) {
  const lines = String(error?.stack ?? error).split("\n");
  const isOurs = (line) => /^\s+at .*([\\/]_running[\\/]|node:|evalmachine)/.test(line);
  const trace = lines.filter((line) => !isOurs(line)).join("\n");
  return trace.slice(0, MAX_TRACE);
}

/** What an error shows that the host did not give the engine. */
function lackedBy(error) {
  const isMissingModule = /MODULE_NOT_FOUND|ERR_VM_DYNAMIC_IMPORT|ERR_REQUIRE_ESM/.test(
    error?.code,
  );
  if (isMissingModule) return `a module (${error.message.split("\n")[0]})`;
  if (error?.syscall) return `something on its own machine (${error.message})`;
  if (lacksPageGlobal(error)) return `a global from its page (${error.message})`;
  const isEarly = error instanceof ReferenceError && /before initialization/.test(error.message);
  return isEarly ? `a part of its file that had not run (${error.message})` : "";
}

function failure(error) {
  return {
    error: traceOf(error) || "It threw an empty text.",
    timed_out: error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT",
    waited: error instanceof Waited,
    lacked: lackedBy(error),
  };
}

/** `unmark` says what to give in place of a marked value. */
function outcomeOf(ending, call, board, unmark) {
  const outcome = { ...ending, value: encode(ending.value, unmark) };
  if (board !== undefined) outcome.board = encode(board, unmark);
  if (call.read) {
    const pairs = call.read.map((name) => [name, encode(namespace.get(name), unmark)]);
    outcome.read = Object.fromEntries(pairs);
  }
  return outcome;
}

/** Returns the `reply`, and the `causes` that steered the run, which are not in it yet. */
async function run(call, { board, args }, settings, seconds = 0) {
  seen.causes = new Set();
  forgetStandIns();
  dropTimers();
  const reportRolls = followScript(call.script, settings.max_reruns);
  const ending = await invoke(call, args, seconds).catch(failure);
  if (seen.standInUsed) ending.stand_in_used = seen.standInUsed;
  if (seen.standInRead) ending.stand_in_read = seen.standInRead;

  let inOutcome = null;
  const reply = outcomeOf(ending, call, board, (marked) => {
    inOutcome = Marked.causeOf(marked);
    return marked.peek();
  });
  if (inOutcome) {
    // Only ttt can tell whether that is the move, or just something that is returned with it.
    const { source, remembered, unset } = inOutcome;
    const outcome = outcomeOf(ending, call, board, () => Symbol());
    reply.variations = [{ outcome, source, remembered, unset }];
  }
  Object.assign(reply, reportRolls());
  return { reply, causes: [...seen.causes] };
}

module.exports = { prepare, run, traceOf };
