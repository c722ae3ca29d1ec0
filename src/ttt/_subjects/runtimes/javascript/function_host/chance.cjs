// Gives a function tainted values for the time, and has the watch on all other sources begin.
"use strict";
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { STARTERS, announce, watchClocks, watchSources, wrapMethods } = require("../sources.cjs");
const { seen } = require("./seen.cjs");
const { Tainted, untainted } = require("./taint.cjs");

/** A game that is repeated gets the plain value, so that no failure in it comes from a taint. */
const give = (value, source) =>
  seen.exploration || seen.isLoading ? new Tainted(value, source) : value;

/** It may save the time in a file. */
function letFilesTakeTaint() {
  const saving = (save, self, options) => save.apply(self, options.map(untainted));
  wrapMethods(fs, ["appendFile", "appendFileSync", "writeFile", "writeFileSync"], saving);
  wrapMethods(fs.promises, ["appendFile", "writeFile"], saving);
}

function watchChance() {
  watchClocks(give, untainted);
  letFilesTakeTaint();
  watchSources((source) => seen.sources.add(source));
  announce(childProcess, STARTERS, () => seen.sources.add("another program"));
}

module.exports = { watchChance };
