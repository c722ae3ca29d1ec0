// For `node --require`: lets a whole program's rolls be enumerated.
"use strict";
const { isMainThread } = require("node:worker_threads");

if (isMainThread) {
  require("./rolls.js");
  require("./intl.cjs");
  const { hookImport, hookRequire } = require("./loader.cjs");
  hookRequire();
  // Watching imports costs a thread, which a program that has none can spare.
  if (JSON.parse(process.env.TTT_REWRITER).imports) hookImport();
}
