// The host of a console game for node. `console_messages.py` gives the messages.
//
// The keyboard and the timers are ttt's, so node runs out of work whenever the program waits for
// one of them. It then emits "beforeExit", and the host takes the next step.
"use strict";
const Module = require("node:module");
const { inspect } = require("node:util");
require("../placeholders.js");
require("../rolls.js");
const { hookImport, hookRequire, withoutOwnFrames } = require("../loader.cjs");
const pipes = require("../pipes.cjs");
const { CLOCK } = require("../sources.cjs");
const { pending } = require("../virtual_timers.cjs");
const { fireTimer, hasTimerToFire, noteTimeLimit, sources, watchChance } = require("./chance.cjs");
const { installDevices, reads } = require("./devices.cjs");
const { rememberSurroundings, removeLeftovers } = require("./leftovers.cjs");
const terminal = require("./terminal.cjs");

const MOST_BRANCHES = Number(process.env.TTT_MOST_BRANCHES);
const IS_REAL = Boolean(process.env.TTT_REAL);
const MOST_OUTPUT = 2 ** 20;
const MOST_STEPS_AFTER_THE_END = 100;
const LEAVES_NOTHING_RUNNING = new Set([CLOCK, "crypto", "its process id"]);
const GAME_OVER = new Error("The game is over.");
// Errors that may come of the host: its terminal, its handler of errors, a roll, or its own code.
const OUR_FAULT =
  /std(in|out|err)\.\w+ is not a|ERR_(STREAM|DOMAIN)|instance of Roll|^.*\n\s+at .*console_host/;
const { emit, exit } = process;
const { setImmediate } = globalThis; // before it is watched

const gamesOver = new Int32Array(new SharedArrayBuffer(4));
let game = null;

function receive() {
  const [verb, script, ...text] = (pipes.receive() ?? leave()).split("\t");
  return { verb, script, text: text.join("\t") };
}

function leave() {
  pipes.flush();
  process.removeAllListeners("exit");
  exit(0);
}

function reportOf(state) {
  const rolls = __ttt.taken();
  const [source = rolls.unseen_source] = sources;
  return { state, printed: terminal.takePrinted(), ...rolls, unseen_source: source };
}

function start() {
  const { script, text: file } = receive();
  for (const each of [sources, pending]) each.clear();
  reads.length = 0;
  terminal.openTerminal();
  process.argv = [process.execPath, file];
  Module.syncBuiltinESMExports();
  __ttt.follow(script, MOST_BRANCHES);
  game = { lastReport: null, stepsAfterTheEnd: 0, isExiting: false, wasToldOfTheEnd: false };
  Module.runMain(file);
}

function nextLine() {
  stopIfOver();
  pipes.send({ ...reportOf("waiting"), can_restart: !IS_REAL });
  const { verb, script, text } = receive();
  if (verb === "stop") end(reportOf("ended"));
  stopIfOver();
  __ttt.follow(script, MOST_BRANCHES, true);
  return text;
}

function takeStep() {
  if (!game) return start();
  if (game.lastReport) return sendLastReport(removeLeftovers());
  const isListening = reads.length > 0 || terminal.isListening();
  if (hasTimerToFire(isListening)) return fireTimer();
  if (isListening) return type();
  if (game.wasToldOfTheEnd) return exitGame();
  game.wasToldOfTheEnd = true;
  emit.call(process, "beforeExit", process.exitCode ?? 0);
}

function type() {
  const keys = terminal.takeKeys(reads[0]?.length);
  noteTimeLimit();
  if (reads.length > 0) reads.shift().finish(keys);
  else process.stdin.push(keys);
}

/** The report waits until node is idle, and is sent at once if it may never be. */
function end(report) {
  game.lastReport = report;
  const mayLinger = [...sources].some((source) => !LEAVES_NOTHING_RUNNING.has(source));
  if (IS_REAL || mayLinger) sendLastReport(false);
  const leaveIfBusy = () => process.getActiveResourcesInfo().length > 0 && sendLastReport(false);
  setImmediate(setImmediate, leaveIfBusy); // after the one that node sets for an uncaught error
}

function sendLastReport(canRestart) {
  pipes.send({ ...game.lastReport, can_restart: canRestart });
  if (!canRestart) leave();
  game = null;
  Atomics.add(gamesOver, 0, 1);
  start();
}

/** Only an error can stop running code. A program that catches it and goes on loses its process. */
function countStep() {
  if (game?.lastReport && ++game.stepsAfterTheEnd > MOST_STEPS_AFTER_THE_END) sendLastReport(false);
}

function stopIfOver() {
  countStep();
  if (game.lastReport) throw GAME_OVER;
}

function exitGame() {
  stopIfOver();
  if (!game.isExiting) {
    game.isExiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  const status = Number(process.exitCode ?? 0);
  const report = reportOf(status ? "crashed" : "ended");
  if (status) {
    const lastWords = report.printed.slice(-1500).trim();
    report.error = `${lastWords}\nIts process exited with status ${status}.`.trim();
    report.only_a_status = !/^\s+at /m.test(lastWords);
  }
  end(report);
}

function onUncaught(error) {
  try {
    if (game.lastReport || process.emit("uncaughtException", error)) return;
  } catch (another) {
    if (game.lastReport) return;
    error = another;
  }
  const trace = String(error?.stack ?? inspect(error));
  const isOurs = error?.syscall || OUR_FAULT.test(trace);
  const doubt = isOurs ? `It met ${error.code ?? error.name}, which it may not by itself.` : "";
  end({ ...reportOf("crashed"), error: withoutOwnFrames(trace).replace(/\?ttt=\d+/g, ""), doubt });
}

terminal.person.nextLine = nextLine;
terminal.person.onOutput = (bytes) => {
  countStep();
  if (bytes <= MOST_OUTPUT) return;
  game.lastReport ??= { state: "flooded" };
  sendLastReport(false);
};
__ttt.beforeRoll = countStep;
process.exit = (status) => {
  process.exitCode = status ?? process.exitCode ?? 0;
  exitGame();
  throw GAME_OVER;
};
process.emit = (name, ...rest) =>
  name === "beforeExit" ? Boolean(setImmediate(takeStep)) : emit.call(process, name, ...rest);
process.setUncaughtExceptionCaptureCallback(onUncaught);
terminal.installTerminal();
hookRequire();
hookImport(gamesOver);
installDevices();
watchChance(() => game !== null, stopIfOver);
import("node:process").then(rememberSurroundings);
