// Runs a call, and watches for what steers it besides its board and its rolls.
"use strict";
const {
  changed,
  iteratorsRead,
  markChanges,
  noteUnseen,
  readsACache,
  tablesKeyedBy,
} = require("./earlier_calls.cjs");
const { nameIn, reachOf } = require("./files.cjs");
const { afterLoading } = require("./loading.cjs");
const { unmarked } = require("./marks.cjs");
const { IN_FULL, Snapshot, isSame } = require("./memory.cjs");
const namespace = require("./namespace.cjs");
const { prepare, run } = require("./running.cjs");
const { seen } = require("./seen.cjs");
const { markUnset, writesOutside } = require("./unset.cjs");

const MAX_FLAGS = 3;

const testedTables = new WeakSet();
const engines = new Map();

/** What holds for every call of one function with the same variables set. */
function engineOf(call) {
  const names = Object.keys(call.set ?? {});
  const key = `${call.function} ${names}`;
  if (!engines.has(key)) {
    const [code] = namespace.callable(call.function);
    const given = new Set(names.map(nameIn));
    const reach = reachOf(code, call.function);
    const unset = markUnset(reach, given);
    const causes = [...afterLoading.causes, ...iteratorsRead(afterLoading.memory, reach)];
    if (unset) causes.push({ unset });
    engines.set(key, { reach, given, causes });
  }
  return engines.get(key);
}

/**
 * Runs the call again from `before`, with the flags that steered it set in every other way.
 * Returns the variations, or null if they do not tell the whole story.
 */
async function withFlagsFlipped(call, settings, before, first) {
  const flags = first.causes;
  // A cache would answer with what earlier calls left there.
  if (flags.length > MAX_FLAGS || readsACache(engineOf(call).reach)) return null;
  const after = new Snapshot();
  const runs = [];
  for (let flipped = 1; flipped < 2 ** flags.length; flipped++) {
    before.restore();
    flags.forEach(({ flag }, index) => {
      const isFlipped = (flipped >> index) % 2 === 1;
      flag.write(unmarked(flag.read()) !== isFlipped);
    });
    runs.push(await run(call, prepare(call, settings), settings));
  }
  after.restore();
  const isComparable = ({ reply, causes }) => {
    const rollsAlike = String(reply.widths) === String(first.reply.widths);
    return rollsAlike && causes.length === 0 && !reply.variations && !reply.stand_in_read;
  };
  if (!runs.every(isComparable)) return null;
  return runs.map(({ reply }) => ({ outcome: reply, remembered: flags[0].remembered }));
}

/** A cache stays as it is when it is asked the same again. What counts calls does not. */
async function testTables(call, settings, tables, engine) {
  const untested = tables.filter((holder) => !testedTables.has(holder));
  if (untested.length === 0) return;
  for (const table of untested) testedTables.add(table);
  const prepared = prepare(call, settings);
  const between = new Snapshot(prepared.given, [], IN_FULL);
  await run(call, prepared, settings);
  markChanges(between, engine.given);
  // A length or a byte cannot be marked. If one changes again, it is enough that it may be read.
  const changedSlots = between.slots.filter((slot) => !isSame(slot.read(), slot.value));
  const counts = changedSlots.map((slot) => slot.holder).filter(ArrayBuffer.isView);
  const grownLists = between.grownHolders().filter(Array.isArray);
  const histories = [...counts, ...grownLists, ...between.shrunkHolders()];
  for (const { value, place } of between.slots) {
    const isRead = histories.includes(value) && engine.reach.reads.has(place);
    if (isRead) engine.causes.push({ remembered: nameIn(place) });
  }
}

async function explore(call, prepared, settings, engine) {
  // Most calls change nothing, and can share one snapshot.
  const isNewSnapshot = !engine.memory?.showsEveryScope();
  if (isNewSnapshot) engine.memory = new Snapshot(prepared.given);
  const before = engine.memory;
  const first = await run(call, prepared, settings);
  if (first.causes.length > 0 && first.causes.every((cause) => cause.flag)) {
    const variations = await withFlagsFlipped(call, settings, before, first);
    if (variations) {
      first.reply.variations = [...(first.reply.variations ?? []), ...variations];
      first.causes = [];
    }
  }
  if (before.hasChanged()) {
    engine.memory = null;
    markChanges(before, engine.given);
    first.causes.push(...tablesKeyedBy(prepared.board, before));
  }
  seen.isFirstCall = false;
  if (!engine.memory || isNewSnapshot) {
    const resized = [...before.grownHolders(), ...before.shrunkHolders()];
    await testTables(call, settings, [...resized, ...before.unmarkedHolders()], engine);
  }
  return first;
}

/** A call that repeats a game is left to run just as it really would. */
async function watchedCall(call, settings) {
  const engine = engineOf(call);
  const prepared = prepare(call, settings);
  const { reply, causes } = call.script.startsWith("e")
    ? await explore(call, prepared, settings, engine)
    : await run(call, prepared, settings);
  for (const cause of [...engine.causes, ...causes]) {
    reply.source ??= cause.source;
    reply.remembered ??= cause.remembered;
    reply.unset ??= cause.unset;
  }
  return reply;
}

/** The `Changes` message. */
function changes() {
  noteUnseen(new Snapshot());
  const { followed, tables, others } = changed;
  const isChanged = (name) => followed.has(name) || tables.has(name) || others.has(name);
  const writes = [...engines.values()].flatMap(({ reach }) => writesOutside(reach));
  return {
    followed: [...followed],
    tables: [...tables],
    others: [...others],
    may_reset: seen.anyStandInUsed || writes.some((write) => isChanged(nameIn(write.place))),
  };
}

module.exports = { changes, watchedCall };
