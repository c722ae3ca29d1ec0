// A copy of the variables that functions share, and of all that they hold. It tells whether a loop
// that rolls again has changed anything, and puts a file back between probes.
// `variables.py` says what a place is.
"use strict";
const { isProxy } = require("node:util").types;
const { isObject } = require("./taint.cjs");
const { seen } = require("./seen.cjs");

const MAX_COPIES = 4; // of one scope. A scope that begins more often dies with its call
const MAX_COPIES_AT_LOAD = 40;
const MAX_ENTRIES = 256; // that are looked into, of one object
const MAX_SLOTS = 3000;

// Taken now: `taint.cjs` later makes Object.is see through a taint.
const isSame = Object.is;

const copies = new Map();
const scopes = [];
const large = new WeakSet();
let builtInGlobals = new Set();

/** An object whose properties are the variables themselves, by place. */
function scopeOf(accessors) {
  const scope = {};
  for (const [place, [read, set]] of Object.entries(accessors)) {
    const get = () => attempt(read);
    Object.defineProperty(scope, place, { get, set, enumerable: true });
  }
  return scope;
}

/** For a variable that is not declared yet, or cannot be set. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// What `following.py` makes each scope call.
__ttt.seenEnough = {};
__ttt.show = (key, accessors) => {
  copies.set(key, (copies.get(key) ?? 0) + 1);
  __ttt.seenEnough[key] = copies.get(key) >= (seen.isLoading ? MAX_COPIES_AT_LOAD : MAX_COPIES);
  scopes.push(scopeOf(accessors));
};

/** One variable, property or entry, and the value that it had when the slot was made. */
class Slot {
  constructor(holder, key, place, isEntry = false) {
    this.holder = holder;
    this.key = key;
    this.place = place;
    this.isEntry = isEntry;
    this.value = this.read();
  }

  read() {
    if (!this.isEntry) return this.holder[this.key];
    if (this.holder instanceof Set) return this.key;
    return this.holder instanceof Map ? this.holder.get(this.key) : this.holder[this.key];
  }

  write(value) {
    if (this.holder instanceof Set) this.holder.add(value);
    else if (this.holder instanceof Map) this.holder.set(this.key, value);
    else attempt(() => Reflect.set(this.holder, this.key, value));
  }
}

const isCollection = (value) => value instanceof Map || value instanceof Set;
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const isNamed = (holder) => !isList(holder) && !isCollection(holder);

function sizeOf(holder) {
  if (isList(holder)) return holder.length;
  if (isCollection(holder)) return holder.size;
  return large.has(holder) ? Infinity : Object.keys(holder).length;
}

const ownGlobals = () => Object.keys(globalThis).filter((name) => !builtInGlobals.has(name));

function noteBuiltInGlobals() {
  builtInGlobals = new Set(Object.keys(globalThis));
}

/** The keys of what an object holds, or null if they are too many. A getter is code, not data. */
function keysOf(holder) {
  if (holder === globalThis) return ownGlobals();
  if (!isNamed(holder)) return sizeOf(holder) <= MAX_ENTRIES ? [...holder.keys()] : null;
  if (large.has(holder)) return null;
  const keys = typeof holder === "function" ? Object.keys(holder) : Reflect.ownKeys(holder);
  if (keys.length > MAX_ENTRIES) large.add(holder);
  const isData = (key) => "value" in Object.getOwnPropertyDescriptor(holder, key);
  return large.has(holder) ? null : keys.filter(isData);
}

/** An entry of a list or a table has no name, so it goes by the place of what holds it. */
function slotIn(holder, key, holderPlace) {
  if (holder === globalThis) return new Slot(holder, key, `:${key}`);
  const isAName = typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key);
  if (isNamed(holder) && isAName) return new Slot(holder, key, `.${key}`);
  return new Slot(holder, key, holderPlace, true);
}

const isIterator = (holder) => Symbol.iterator in holder && "next" in holder;

const canLookInto = (value) =>
  isObject(value) && !isProxy(value) && !(value instanceof __ttt.Placeholder);

/** All slots as they are now, from the nearest. */
class Snapshot {
  slots = [];
  /** For each object: its place, its size, and its keys or null. */
  holders = new Map();

  constructor(moreScopes = []) {
    for (const scope of [...moreScopes, ...scopes]) {
      for (const place in scope) this.slots.push(new Slot(scope, place, place));
    }
    this.#lookInto(globalThis, "");
    for (const { value, place } of this.slots) {
      if (canLookInto(value) && !this.holders.has(value)) this.#lookInto(value, place);
    }
  }

  #lookInto(holder, place) {
    const keys = this.slots.length < MAX_SLOTS ? keysOf(holder) : null;
    this.holders.set(holder, { place, keys, size: sizeOf(holder) });
    for (const key of keys ?? []) {
      this.slots.push(slotIn(holder, key, place));
    }
  }

  restore() {
    for (const [holder, { keys, size }] of this.holders) {
      if (!keys || Object.isFrozen(holder)) continue;
      large.delete(holder);
      if (isCollection(holder)) holder.clear();
      else if (Array.isArray(holder)) holder.length = size;
      else if (isNamed(holder)) removeAllBut(keys, holder);
    }
    for (const slot of this.slots) {
      if (isCollection(slot.holder) || !isSame(slot.read(), slot.value)) slot.write(slot.value);
    }
  }
}

function removeAllBut(keys, holder) {
  const kept = new Set(keys);
  for (const key of holder === globalThis ? ownGlobals() : Object.keys(holder)) {
    const isData = "value" in Object.getOwnPropertyDescriptor(holder, key);
    if (isData && !kept.has(key)) Reflect.deleteProperty(holder, key);
  }
}

module.exports = { Snapshot, attempt, isIterator, isSame, noteBuiltInGlobals, ownGlobals, scopeOf };
