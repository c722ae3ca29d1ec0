// JavaScript values as JSON, in the form that `protocol.py` gives.
"use strict";

const MAX_ITEMS = 256;
const MAX_DEPTH = 6;
const MAX_TEXT = 300;

/** `unwrap` gives the value to send in the place of each placeholder. */
function encode(given, unwrap = __ttt.plain, depth = MAX_DEPTH) {
  const value = unwrap(given);
  if (value === null || value === undefined) return null;
  if (typeof value === "string") return value.slice(0, MAX_TEXT);
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : { repr: String(value) };
  if (typeof value !== "object" || depth === 0) return { repr: `<${typeof value}>` };

  const encodeAll = (items) => {
    const some = Array.from(items).slice(0, MAX_ITEMS);
    return some.map((item) => encode(item, unwrap, depth - 1));
  };
  if (value instanceof Set) return { set: encodeAll(value) };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return encodeAll(value);
  const pairs = value instanceof Map ? [...value] : Object.entries(value);
  return { dict: pairs.slice(0, MAX_ITEMS).map(encodeAll) };
}

module.exports = { encode };
