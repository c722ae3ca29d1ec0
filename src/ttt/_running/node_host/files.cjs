// The engine's own files. Each announces the `Facts` of `facts.py` as it starts to run.
"use strict";

const files = [];
const functions = new Map(); // by key

function announce(facts) {
  if (facts.is_main) files.unshift(facts);
  else files.push(facts);
  for (const [key, found] of Object.entries(facts.functions)) functions.set(key, found);
}

/** The key that the rewriter left in a function's text. A library's function has none. */
const keyOf = (code) => Function.prototype.toString.call(code).match(/\/\*ttt (\w+)\*\//)?.[1];

/** The name of a variable or a property, from its place. */
const nameIn = (place) => place.replace(/^.*[:.]/, "");

const allWrites = () => files.flatMap((file) => file.writes);

/**
 * The keys of the functions that one function may lead to, and the places that they read.
 * The `owner` of a method is the name of its object or class.
 */
function reachOf(code, dottedName) {
  const [name, owner] = dottedName.split(".").reverse();
  const keys = new Set([keyOf(code)]);
  const reads = new Set();
  const names = new Set([name, "constructor"]);
  let known = 0;
  while (known < keys.size + names.size) {
    known = keys.size + names.size;
    for (const [key, found] of functions) {
      if (!keys.has(key) && !names.has(found.name)) continue;
      keys.add(key);
      for (const place of found.reads) {
        reads.add(place);
        names.add(nameIn(place));
      }
    }
  }
  return { keys, reads, owner };
}

module.exports = { allWrites, announce, files, functions, keyOf, nameIn, reachOf };
