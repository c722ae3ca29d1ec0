// JavaScript values to JSON and back, in the form that docs/protocol.md gives.
"use strict";
const { isMarked } = require("./marks.cjs");

const MAX_ITEMS = 256;
const MAX_DEPTH = 4;
const MAX_TEXT = 300;

/** `unmark` says what to give in place of a marked value. */
function encode(given, unmark, depth = MAX_DEPTH) {
  const value = isMarked(given) ? unmark(given) : __ttt.plain(given);
  if (value === null || value === undefined) return null;
  if (typeof value === "string") return value.slice(0, MAX_TEXT);
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : { repr: String(value) };
  if (typeof value !== "object" || depth === 0) return { repr: `<${typeof value}>` };

  const encodeAll = (items) => {
    const some = Array.from(items).slice(0, MAX_ITEMS);
    return some.map((item) => encode(item, unmark, depth - 1));
  };
  if (value instanceof Set) return { set: encodeAll(value) };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return encodeAll(value);
  const pairs = value instanceof Map ? [...value] : Object.entries(value);
  return { dict: pairs.slice(0, MAX_ITEMS).map(encodeAll) };
}

function withoutNulls(holder) {
  for (const [key, item] of Object.entries(holder)) {
    if (item === null) delete holder[key];
    else if (Array.isArray(item)) withoutNulls(item);
  }
  return holder;
}

/** `known` holds the values that a request may ask for by name. */
function decode(value, known) {
  if (Array.isArray(value)) return value.map((item) => decode(item, known));
  if (value === null || typeof value !== "object") return value;
  if ("dict" in value) return Object.fromEntries(decode(value.dict, known));
  if ("sparse" in value) return withoutNulls(decode(value.sparse, known));
  if ("float" in value) return value.float === "inf" ? Infinity : -Infinity;
  if ("known" in value) return known[value.known];
  if ("json" in value) return value.json;
  return decode(value.tuple ?? value.array, known);
}

module.exports = { decode, encode };
