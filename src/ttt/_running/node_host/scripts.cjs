// Makes Math.random follow a script, as docs/protocol.md describes them.
"use strict";
const { createHash } = require("node:crypto");
const { seen } = require("./seen.cjs");

const MAX_LISTED = 200;
const SAMPLED = {
  source: "a random float that is not just scaled, compared and rounded within the call",
};

/** Numbers for the rolls that a script leaves open. The same script gives the same ones. */
function sparesFor(script) {
  let taken = 0;
  return () => {
    const digest = createHash("sha1").update(`${script} ${taken++}`).digest();
    return Number(digest.readBigUInt64BE() >> 11n) / 2 ** 53;
  };
}

function listed(values, script) {
  if (values.length === 0) return {};
  return { rolls: values.length > MAX_LISTED ? script : values.join(",") };
}

/** The run that is being explored, if any. `retries.cjs` may end its exploration early. */
const exploring = { run: null, looped: false };

function explore(script, maxReruns) {
  const choices = script.slice(1).split(",").map(Number);
  let reruns = 1;
  function choose(width) {
    if (reruns > maxReruns) return null;
    reruns *= width;
    return Math.min(choices.shift() ?? 0, width - 1);
  }
  const run = __ttt.explore(choose, sparesFor(script));
  Object.assign(exploring, { run, looped: false });

  return () => {
    if (run.sampledAs.size > 0) seen.causes.add(SAMPLED);
    const report = listed(run.values(), script);
    if (run.widths.length === 0) return report;
    const capped = reruns > maxReruns;
    const { looped } = exploring;
    const chance = run.gaveUp ? [1, 1] : run.chance();
    return { ...report, widths: run.widths, chance: chance.map(String), capped, looped };
  };
}

function repeat(script) {
  const given = script.startsWith("s") ? [] : script.split(",");
  const spare = sparesFor(script);
  const values = [];
  exploring.run = null;
  __ttt.rollWith(() => {
    const word = given.shift();
    values.push(word ? Number(word) % 1 : spare());
    return values.at(-1);
  });
  return () => listed(values, script);
}

/** Returns a function that gives the fields of the reply that tell of the run's rolls. */
function followScript(script, maxReruns) {
  seen.isExploring = script.startsWith("e");
  return seen.isExploring ? explore(script, maxReruns) : repeat(script);
}

module.exports = { exploring, followScript, sparesFor };
