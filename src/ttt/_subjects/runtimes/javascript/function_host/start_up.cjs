// The guards that `start_up.py` puts around each statement that runs as a file loads. One that
// waits for a person, or trips over a stand-in, is skipped.
"use strict";
const { files } = require("./files.cjs");
const { forgetStandIns, seen } = require("./seen.cjs");
const { Waited, madeUp } = require("./stand_ins.cjs");
const { mayHaveCaused } = require("./taint.cjs");

/** Of the statements that did not run in full. Those of other files than the main one are 0. */
const skippedLines = new Set();

/** A page gets globals from its HTML and from other scripts, which are not here. */
function lacksPageGlobal(error) {
  const isPage = files.some(({ source }) => /\b(document|window|createCanvas)\b/.test(source));
  return isPage && error instanceof ReferenceError;
}

function end(line) {
  if (seen.standInRead) skippedLines.add(line);
}

function skip(error, line) {
  const metAStandIn = error instanceof Waited || seen.standInUsed || mayHaveCaused(error);
  const isExcused = metAStandIn || lacksPageGlobal(error);
  const isBroken = error instanceof SyntaxError || error?.code === "MODULE_NOT_FOUND";
  if (isBroken || !(isExcused || skippedLines.size > 0)) throw error;
  skippedLines.add(line);
}

/** The value of a declaration. */
function guard(compute, line) {
  forgetStandIns();
  try {
    const value = compute();
    end(line);
    return seen.standInRead ? madeUp(seen.standInRead) : value;
  } catch (error) {
    skip(error, line);
    return madeUp("the page");
  }
}

Object.assign(__ttt, { begin: forgetStandIns, end, guard, skip });

module.exports = { guard, lacksPageGlobal, skippedLines };
