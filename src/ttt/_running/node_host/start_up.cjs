// The guards that `start_up.py` puts around each statement that runs as a file loads. One that
// waits for a person, or trips over a stand-in, is skipped.
"use strict";
const { files } = require("./files.cjs");
const { forgetStandIns, seen } = require("./seen.cjs");
const { Waited, standIn } = require("./stand_ins.cjs");

/** The places that a skipped statement might have set, or that were set from a stand-in. */
const unsettled = new Set();
let anySkipped = false;

/** A page gets globals from its HTML and from other scripts, which are not here. */
function lacksPageGlobal(error) {
  const isPage = files.some(({ source }) => /\b(document|window|createCanvas)\b/.test(source));
  return isPage && error instanceof ReferenceError;
}

function unsettle(places) {
  for (const place of places) unsettled.add(place);
}

function end(places) {
  if (seen.standInRead) unsettle(places);
}

function skip(error, places) {
  const isExcused = error instanceof Waited || seen.standInUsed || lacksPageGlobal(error);
  const isBroken = error instanceof SyntaxError || error?.code === "MODULE_NOT_FOUND";
  if (isBroken || !(isExcused || anySkipped)) throw error;
  anySkipped = true;
  unsettle(places);
}

function guard(compute, places) {
  forgetStandIns();
  try {
    const value = compute();
    end(places);
    return value;
  } catch (error) {
    skip(error, places);
    return standIn("the page");
  }
}

Object.assign(__ttt, { begin: forgetStandIns, end, guard, skip, unsettle });

module.exports = { guard, lacksPageGlobal, unsettled };
