// Data that the engine's program would change in code that the host does not run, such as a level
// that a button sets. Its value here may be one that the engine never meets.
"use strict";
const { allWrites, functions, nameIn } = require("./files.cjs");
const { isObject, mark, unmarked } = require("./marks.cjs");
const { Slot, Snapshot, sizeOf } = require("./memory.cjs");
const { holdsStandIn } = require("./stand_ins.cjs");
const { unsettled } = require("./start_up.cjs");

const CELLS = 9;
let ranAtLoad = {};

// `facts.py` has each write record itself here.
__ttt.ran = {};

function noteWritesAtLoad() {
  ranAtLoad = { ...__ttt.ran };
}

const isWithin = (reach, write) => write.within.some((key) => reach.keys.has(key));

/** The writes in functions that the engine does not lead to. */
function writesOutside(reach) {
  return allWrites().filter((write) => write.within.length > 0 && !isWithin(reach, write));
}

/** Every constructor counts as the engine's. But one that changes other data may be the program's. */
function isSetUp(write) {
  return write.holder !== "this" && functions.get(write.within[0])?.name === "constructor";
}

function unrunWrites(reach) {
  const notAtLoad = allWrites().filter((write) => !ranAtLoad[write.key]);
  return notAtLoad.filter((write) => isSetUp(write) || !isWithin(reach, write));
}

function isChangedByTheEngine(place, reach) {
  return allWrites().some((each) => each.place === place && each.mutates && isWithin(reach, each));
}

/** A board is watched as the engine writes on it. A table may be a book, or be untrained. */
function isWatchedAnyway(write, value, reach) {
  if (!write.mutates || !isObject(value) || !isChangedByTheEngine(write.place, reach)) return false;
  return Array.isArray(value) ? value.length > 0 : sizeOf(value) === CELLS;
}

/** Emptying a cache, or setting what is there already, changes nothing. */
function changesNothing(write, value, reach) {
  const hasEntries = isObject(value) && sizeOf(value) > 0;
  if (write.empties) return !hasEntries || isChangedByTheEngine(write.place, reach);
  const isSame = !isObject(value) && write.value?.replaceAll("'", '"') === JSON.stringify(value);
  return isSame || holdsStandIn(value);
}

/**
 * Marks each such value, so that acting on it is seen. An object cannot be marked: if the engine
 * may read one, its name is returned.
 */
function markUnset(reach, given) {
  const { slots } = new Snapshot();
  const skipped = [...unsettled].map((place) => ({ place, wasSkipped: true }));
  let unmarkable = "";
  for (const write of [...skipped, ...unrunWrites(reach)]) {
    const name = nameIn(write.place);
    const isRead = reach.reads.has(write.place) || (write.mutates && name === reach.owner);
    if (given.has(name) || !isRead) continue;
    const found = slots.filter((slot) => slot.place === write.place && !slot.isEntry);
    if (found.length === 0 && write.place.startsWith(":")) {
      found.push(new Slot(globalThis, name, write.place)); // a global that nothing has made yet
    }
    const isMissing = found.length === 0 && write.place.startsWith(".");
    if (isMissing && write.holder !== "local") unmarkable ||= name;
    for (const slot of found) {
      const value = unmarked(slot.read());
      if (!write.wasSkipped && changesNothing(write, value, reach)) continue;
      if (isWatchedAnyway(write, value, reach)) continue;
      if (!isObject(value)) slot.write(mark(value, { unset: name }));
      if (slot.read() === value) unmarkable ||= name;
    }
  }
  return unmarkable;
}

module.exports = { markUnset, noteWritesAtLoad, writesOutside };
