// A copy of the variables that functions share, and of all that they hold. It tells whether a loop
// that rolls again has changed anything, and puts a file back between probes.
// `variables.py` says what a place is.
"use strict";
const { isProxy } = require("node:util").types;
const { isObject } = require("./taint.cjs");
const { seen } = require("./seen.cjs");

const MAX_COPIES = 4; // of one scope: so many are kept for good, and so many more for one call
const MAX_COPIES_AT_LOAD = 40;
const MAX_ENTRIES = 256; // that are looked into, of one object
const MAX_SLOTS = 3000;

// Taken now: `taint.cjs` later makes Object.is see through a taint.
const isSame = Object.is;

const copies = new Map(); // by key, how many are kept for good
const passingCopies = new Map();
let scopes = [];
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

// What `scopes.py` makes each scope call.
__ttt.seenEnough = {};
__ttt.show = (key, accessors) => {
  const isKept = (copies.get(key) ?? 0) < (seen.isLoading ? MAX_COPIES_AT_LOAD : MAX_COPIES);
  const counts = isKept ? copies : passingCopies;
  counts.set(key, (counts.get(key) ?? 0) + 1);
  __ttt.seenEnough[key] = passingCopies.get(key) >= MAX_COPIES;
  scopes.push({ accessors, isKept });
};

/** A scope that begins again and again dies with its call. */
function forgetPassingScopes() {
  for (const key of passingCopies.keys()) __ttt.seenEnough[key] = false;
  passingCopies.clear();
  scopes = scopes.filter(({ isKept }) => isKept);
}

const scopeCount = () => scopes.length;

/** One variable, property or entry, and the value that it had when the slot was made. */
class Slot {
  constructor(holder, key, place = "") {
    this.holder = holder;
    this.key = key;
    this.place = place; // only a variable has one
    this.value = this.read();
  }

  read() {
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

const sizeOf = (holder) => (isList(holder) ? holder.length : holder.size);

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

const valueIn = (slot) => slot.value;
const isIterator = (holder) => Symbol.iterator in holder && "next" in holder;

const canLookInto = (value) =>
  isObject(value) && !isProxy(value) && !(value instanceof __ttt.Placeholder);

/** All slots as they are now, from the nearest. */
class Snapshot {
  slots = [];
  /** For each object: its keys, or null if they are too many. */
  holders = new Map();

  /** It takes in the variables of these accessors, and those of the oldest `count` scopes. */
  constructor(accessors = {}, count = scopes.length) {
    for (const shown of [{ accessors }, ...scopes.slice(0, count)]) {
      shown.scope ??= scopeOf(shown.accessors);
      const { scope } = shown;
      for (const place in scope) this.slots.push(new Slot(scope, place, place));
    }
    this.#lookInto(globalThis);
    for (const { value } of this.slots) {
      if (canLookInto(value) && !this.holders.has(value)) this.#lookInto(value);
    }
  }

  #lookInto(holder) {
    const keys = this.slots.length < MAX_SLOTS ? keysOf(holder) : null;
    this.holders.set(holder, keys);
    for (const key of keys ?? []) {
      this.slots.push(new Slot(holder, key, holder === globalThis ? `:${key}` : ""));
    }
  }

  /** All its values in one list, but for those of these variables. Null if an iterator hides one. */
  state(leftOut) {
    const values = this.slots.filter((slot) => !leftOut.includes(slot.place)).map(valueIn);
    for (const [holder, keys] of this.holders) {
      if (isIterator(holder)) return null;
      if (keys) continue;
      for (const value of isNamed(holder) ? Object.values(holder) : holder.values()) {
        values.push(value);
      }
    }
    return values;
  }

  restore() {
    for (const [holder, keys] of this.holders) {
      if (!keys || Object.isFrozen(holder)) continue;
      large.delete(holder);
      if (isCollection(holder)) holder.clear();
      else if (Array.isArray(holder)) holder.length = keys.length;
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

module.exports = {
  Snapshot,
  attempt,
  forgetPassingScopes,
  isSame,
  noteBuiltInGlobals,
  ownGlobals,
  scopeCount,
  scopeOf,
};
