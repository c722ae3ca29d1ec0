// What one call leaves behind for the next. Each value that a call changed is marked, so a later
// call that acts on it is seen to. One that overwrites it first, or only prints it, is not.
"use strict";
const { allWrites, nameIn } = require("./files.cjs");
const { Marked, isMarked, isObject, mark, unmarked } = require("./marks.cjs");
const { isCollection, isIterator, isSame, sizeOf } = require("./memory.cjs");
const { seen } = require("./seen.cjs");

/** The names for the `Changes` message. */
const changed = { followed: new Set(), tables: new Set(), others: new Set() };
const { followed, tables, others } = changed;
const grownPlaces = new Set();

/** Whether the engine reads a table that has gained entries. */
const readsACache = (reach) => [...grownPlaces].some((place) => reach.reads.has(place));

const isMissing = (value) => value === null || value === undefined;

/** Marks what has changed since the snapshot, but for the names that ttt sets in each call. */
function markChanges(before, given) {
  for (const slot of before.slots) {
    if (!given.has(nameIn(slot.place))) markIfChanged(slot, slot.value);
  }
  for (const [holder, { place, size }] of before.holders) {
    if (sizeOf(holder) === size) continue;
    if (holder !== globalThis) tables.add(nameIn(place));
    grownPlaces.add(place);
    for (const slot of before.addedTo(holder)) {
      const isVariable = holder === globalThis || isWritten(slot.place);
      if (!slot.isEntry && isVariable) markIfChanged(slot, undefined);
    }
  }
}

const isWritten = (place) => allWrites().some((write) => write.place === place);

function markIfChanged(slot, old) {
  const value = slot.read();
  if (isSame(value, old)) return;
  const name = nameIn(slot.place);
  const isFlag = typeof unmarked(value) === "boolean";
  const isFilledIn = isMissing(old) && (slot.isEntry || isObject(unmarked(value)));
  if (isMarked(value) && !Marked.causeOf(value).remembered) {
    followed.add(name); // it has a mark of its own, such as the clock's
  } else if (isFilledIn || slot.isGone() || ArrayBuffer.isView(slot.holder)) {
    tables.add(name);
  } else if (isFlag && seen.isFirstCall) {
    others.add(name); // such as "the table is built": ttt asks each opening in a fresh process
  } else {
    followed.add(name);
    if (value instanceof __ttt.Placeholder && !isMarked(value)) return; // a roll shows its own use
    slot.write(mark(unmarked(value), { remembered: name, flag: isFlag ? slot : null }));
  }
}

/** A cause for each object in the snapshot that passes the test. */
function memoriesIn(snapshot, isAMemory) {
  const found = [...snapshot.holders].filter(([holder, { place }]) => isAMemory(holder, place));
  return found.map(([, { place }]) => ({ remembered: nameIn(place) }));
}

/** An iterator counts its uses where no mark can be put, so it is enough that it may be read. */
function iteratorsRead(snapshot, reach) {
  return memoriesIn(snapshot, (holder, place) => reach.reads.has(place) && isIterator(holder));
}

/** A game may pass one board object from move to move, and ttt passes a new one each time. */
function tablesKeyedBy(board, snapshot) {
  if (!isObject(board)) return [];
  return memoriesIn(snapshot, (holder) => isCollection(holder) && holder.has(board));
}

/** What the snapshot cannot look into may change unseen. */
function noteUnseen(snapshot) {
  for (const [holder, { place, keys }] of snapshot.holders) {
    if (!keys) tables.add(nameIn(place));
    if (isIterator(holder)) others.add(nameIn(place));
  }
}

module.exports = { changed, iteratorsRead, markChanges, noteUnseen, readsACache, tablesKeyedBy };
