// JavaScript values to JSON and back, in the same form as `python_host/values.py`.
"use strict";
const { settle } = require("./draws.cjs");

const [MAX_ITEMS, MAX_DEPTH, MAX_TEXT] = [256, 4, 300];

function encode(given, depth = MAX_DEPTH) {
  const value = settle(given);
  if (typeof value === "string") return value.slice(0, MAX_TEXT);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (value === undefined) return null;
  if (typeof value !== "object" || !depth) return { repr: typeof value === "number" ? `${value}` : `<${typeof value}>` };
  const each = (items) => Array.from(items).slice(0, MAX_ITEMS).map((item) => encode(item, depth - 1));
  if (value instanceof Set) return { set: each(value) };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return each(value);
  return { dict: Array.from(value instanceof Map ? value : Object.entries(value)).slice(0, MAX_ITEMS).map(each) };
}

function decode(value, known) {
  if (Array.isArray(value)) return value.map((item) => decode(item, known));
  if (value === null || typeof value !== "object") return value;
  if ("dict" in value) return Object.fromEntries(decode(value.dict, known));
  if ("float" in value) return value.float === "inf" ? Infinity : -Infinity;
  if ("known" in value) return known[value.known];
  return "json" in value ? value.json : decode(value.tuple ?? value.array, known);
}

module.exports = { decode, encode };
