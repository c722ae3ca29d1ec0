// The child process that loads and calls a JavaScript engine. It answers the same requests as
// `python_host`: a line of JSON in, a line of JSON out for each run.
"use strict";
const { readSync, writeSync } = require("fs");
const vm = require("vm");
const { Worker } = require("worker_threads");
const draws = require("./draws.cjs");
const { hooks, lacksPageGlobal, load, loaded } = require("./modules.cjs");
const namespace = require("./namespace.cjs");
const sources = require("./sources.cjs");
const standins = require("./standins.cjs");
const state = require("./state.cjs");
const timers = require("./timers.cjs");
const { decode, encode } = require("./values.cjs");
const { Vigil } = require("./vigil.cjs");

const [SLOW_MS, MAX_TURNS] = [5, 2000];
const ADVICE = "Move the choice of a cell into a function that needs only the board.";
const [requests, replies] = process.argv.splice(2).map(Number);
const [now, exit] = [performance.now.bind(performance), process.exit];
const [{ control }, { use }] = [draws, standins];
const clock = { atLoad: false, inCall: false };
const vigils = new Map();
let [settings, vigil] = [null, null];

function reply(value) {
  const data = Buffer.from(`${JSON.stringify(value)}\n`);
  for (let sent = 0; sent < data.length; ) sent += writeSync(replies, data, sent);
}

/** The parent sends one line, then waits for its replies. */
function nextRequest() {
  const chunks = [];
  do {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const size = readSync(requests, chunk);
    if (!size) exit(0);
    chunks.push(chunk.subarray(0, size));
  } while (chunks.at(-1).at(-1) !== 10);
  return JSON.parse(Buffer.concat(chunks));
}

const ownTrace = (error) =>
  `${error?.stack ?? error}`.split("\n").filter((line) => !line.includes(__dirname) && !/\(?node:|evalmachine/.test(line)).join("\n").slice(0, 4000);

async function start() {
  settings = nextRequest();
  const [width, height, k] = settings.game;
  settings.game = { width, height, k };
  draws.install();
  standins.install(width * height);
  timers.install();
  control.drewAtLoad = () => (loaded.drawing = "Math.random");
  sources.install(
    () => (clock[use.loading ? "atLoad" : "inCall"] = true),
    (source) => (control.luck ? (control.luck.gap = source) : (loaded.drawing = source)),
  );
  globalThis.__ttt = { ...hooks, ...state.hooks, ...draws, op: draws.OPERATORS, expose: namespace.expose };
  process.on("unhandledRejection", () => {});
  const before = new Set([...Object.keys(globalThis), "max", "min", "abs", "floor"]);
  namespace.adopt(await load(settings.path), before);
  if (settings.function) namespace.callable(settings.function);
  const description = settings.describe ? namespace.describe(settings.function) : {};
  loaded.drew ??= loaded.drawing;
  use.loading = false;
  return description;
}

const limited = new vm.Script("__ttt.run()");

async function invoke(call, known) {
  const [entry, holder] = namespace.callable(call.function);
  for (const [name, value] of Object.entries(call.set)) {
    const stored = namespace.set(name, decode(value, known));
    if (value?.known === "board") known.board = stored;
  }
  const args = [...decode(call.args, known), ...(Object.keys(call.options).length ? [call.options] : [])];
  const within = (run) => {
    globalThis.__ttt.run = run;
    return call.limit ? limited.runInThisContext({ timeout: Math.ceil(call.limit * 1000) }) : run();
  };
  timers.clear();
  const value = within(() => entry.apply(holder, args));
  let outcome = value instanceof Promise ? null : { result: value };
  if (!outcome) value.then((result) => (outcome = { result }), (error) => (outcome = { error }));
  // A plain call may have put off its move. A promise is waited for, and no longer than it takes.
  for (let turns = 0; turns < MAX_TURNS && (value instanceof Promise ? !outcome : timers.waiting()); turns++) {
    await new Promise(setImmediate);
    if (timers.waiting() && !(value instanceof Promise && outcome)) within(timers.fireNext);
  }
  if (!outcome || "error" in outcome) throw outcome ? outcome.error : new standins.Cut("it waits for ever");
  return [outcome.result];
}

function watch(call) {
  const key = JSON.stringify([call.function, call.read, Object.keys(call.set)]);
  if (!vigils.has(key)) vigils.set(key, new Vigil(call));
  vigil = vigils.get(key);
}

function caveats() {
  const found = { gap: loaded.drew && `draws made at import (${loaded.drew})`, unsettled: vigil.unsettled };
  if ((clock.inCall || clock.atLoad) && vigil.steeredByClock(clock.inCall)) found.gap = "the clock";
  if (use.touched) found.fault_doubt = `The engine used ttt's stand-in for ${use.touched}. ${ADVICE}`;
  if (use.consulted) Object.assign(found, { doubt: `The engine read from ttt's stand-in for ${use.consulted}. ${ADVICE}`, no_proof: true });
  return found;
}

async function run(call) {
  if (call.restore) namespace.restore();
  watch(call);
  state.enter();
  const known = { board: decode(call.board), game: settings.game };
  const [luck, began, result] = [new draws.Luck(call.script, settings.max_reruns), now(), {}];
  control.luck = luck;
  clock.inCall = false;
  standins.resetUse();
  try {
    result.value = encode((await invoke(call, known))[0]);
  } catch (error) {
    result.error = ownTrace(error);
    if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") result.timed_out = true;
    if (lacksPageGlobal(error)) result.doubt = `The engine needs a global from its page: ${error.message}.`;
    if (error instanceof standins.Cut) result.doubt = "The engine waited for the page or a person.";
  }
  if (now() - began > SLOW_MS) result.slow = true;
  result.board = encode(known.board);
  result.read = Object.fromEntries(call.read.map((name) => [name, encode(namespace.get(name))]));
  control.luck = null;
  state.observe();
  return { ...caveats(), ...luck.report(), ...result };
}

async function serve() {
  // A parent that is killed outright cannot stop a hanging engine.
  const watchdog = `setInterval(() => { try { process.kill(${process.ppid}, 0) } catch { process.kill(0, "SIGKILL") } }, 500)`;
  new Worker(watchdog, { eval: true }).unref();
  reply({});
  try {
    reply(await start());
  } catch (error) {
    const where = ownTrace(error).match(/^\s+at .*/m)?.[0] ?? "";
    const cause = error instanceof SyntaxError ? `a syntax error: ${error.message}` : `${error?.message ?? error}`.split("\n")[0];
    reply({ error: `${cause}${where.replace(/^\s+/, " ")}. Correct that.` });
    exit(0);
  }
  for (;;) {
    const request = nextRequest();
    if (request.do === "counters") reply(vigil.counters());
    if (request.do === "recall") reply(state.recall(request.state));
    for (const call of request.calls ?? []) reply(await run(call));
  }
}

serve();
