// The child process that loads and calls a JavaScript engine. It answers the same requests as
// `python_host`: a line of JSON in, a line of JSON out for each run.
"use strict";
const { readSync, writeSync } = require("fs");
const vm = require("vm");
const { Worker } = require("worker_threads");
const draws = require("./draws.cjs");
const { Flow } = require("./flow.cjs");
const { hooks, lacksPageGlobal, load, loaded } = require("./modules.cjs");
const namespace = require("./namespace.cjs");
const sources = require("./sources.cjs");
const standins = require("./standins.cjs");
const { decode, encode } = require("./values.cjs");

const SLOW_MS = 5;
const ADVICE = "Move the choice of a cell into a function that needs only the board.";
const [requests, replies] = process.argv.splice(2).map(Number);
const [now, exit] = [performance.now.bind(performance), process.exit];
const [{ control }, { use }] = [draws, standins];
const clock = { atLoad: false, inCall: false };
const flows = new Map();
let [settings, latest, sizes] = [null, null, []];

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
  control.drewAtLoad = () => (loaded.drawing = "Math.random");
  sources.install(
    () => (clock[use.loading ? "atLoad" : "inCall"] = true),
    (source) => (control.luck ? (control.luck.gap = source) : (loaded.drawing = source)),
  );
  globalThis.__ttt = { ...hooks, expose: namespace.expose, op: draws.OPERATORS, unary: draws.unary, settle: draws.settle };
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
  standins.timers.length = 0;
  let value = within(() => entry.apply(holder, args));
  if (standins.timers.length) within(standins.runTimers);
  if (!(value instanceof Promise)) return [value];
  let outcome = null;
  value.then((result) => (outcome = { result }), (error) => (outcome = { error }));
  for (let idle = 0; !outcome && idle < 10000; idle++) {
    await new Promise(setImmediate);
    if (standins.timers.length) within(standins.runTimers);
  }
  if (!outcome || "error" in outcome) throw outcome ? outcome.error : new standins.Cut("it waits for ever");
  return [outcome.result];
}

function flowFor(call) {
  const key = JSON.stringify([call.function, call.read]);
  const exposed = call.read.map((name) => name.split(".").at(-1));
  if (!flows.has(key)) flows.set(key, new Flow(loaded.files.map(({ tree }) => tree), namespace.callable(call.function)[0], exposed));
  return flows.get(key);
}

function caveats(call) {
  const found = loaded.drew ? { gap: `draws made at import (${loaded.drew})` } : {};
  if (clock.inCall || clock.atLoad) {
    const flow = flowFor(call);
    flow.steers ??= !flow.onlyLogs();
    if (flow.steers || (clock.inCall && !flow.hasClock())) found.gap = "the clock";
  }
  const unsettled = [...loaded.unsettled].find((name) => !(name in call.set) && flowFor(call).reached.has(name));
  if (use.touched) found.fault_doubt = `The engine used ttt's stand-in for ${use.touched}. ${ADVICE}`;
  if (unsettled) found.doubt = `The engine uses ${unsettled}, which is set from the page or a prompt. Give it a value with --set ${unsettled}=VALUE.`;
  if (use.consulted) Object.assign(found, { doubt: `The engine read from ttt's stand-in for ${use.consulted}. ${ADVICE}`, consulted: "yes" });
  return found;
}

async function run(call) {
  if (call.restore) namespace.restore();
  latest = call;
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
  return { ...caveats(call), ...luck.report(), ...result };
}

/** Called after each of several equal questions: what changed every time, and matters. */
function counters() {
  const size = (value) => (typeof value === "number" ? value : value?.length ?? value?.size);
  sizes = [...sizes.slice(-2), new Map(namespace.dataNames().map((name) => [name, size(namespace.get(name))]))];
  const growing = [...sizes[0].keys()].filter((name) => new Set(sizes.map((each) => each.get(name))).size === 3);
  return growing.filter((name) => !flowFor(latest).onlyLogs(name.split(".").at(-1)));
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
    if (request.do === "counters") reply(counters());
    for (const call of request.calls ?? []) reply(await run(call));
  }
}

serve();
