// The engine's own files. Each announces the `Facts` of `facts.py` as it starts to run.
"use strict";

const files = [];
const functions = new Map(); // by key

function announce(facts) {
  if (facts.is_main) files.unshift(facts);
  else files.push(facts);
  for (const [key, found] of Object.entries(facts.functions)) functions.set(key, found);
}

/** By the key that the rewriter left in its text. A library's function has none. */
function factsOf(code) {
  return functions.get(Function.prototype.toString.call(code).match(/\/\*ttt (\w+)\*\//)?.[1]);
}

module.exports = { announce, factsOf, files };
