// Holds Math.random to the script that came with the latest command.

let forced = null; // what is left of the script; null until the first one is read
let exploration = null;
let mark = null; // how far the exploration had come when the script began
let branches = 1;
let rolledValues = [];
let unseenSource = "";
let seed = 0;

function noteUnseenSource(source) {
  unseenSource ||= source;
}

/** For rolls that the script leaves open. The same script always gives the same ones. */
function spareRoll() {
  seed = (seed + 0x9e3779b9) | 0;
  let mixed = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

function chooseBranch(width) {
  if (branches > opening().setup.most_branches) return null;
  branches *= width;
  return Math.min(forced.shift() ?? 0, width - 1);
}

function plainRoll() {
  rolledValues.push(forced.shift() ?? spareRoll());
  return rolledValues.at(-1);
}

function beginScript(script) {
  const numbers = script.replace(/^[es]/, "").split(",").filter(Boolean).map(Number);
  if (script.startsWith("s")) seed = numbers.pop() ?? 0;
  [forced, branches, rolledValues, unseenSource] = [numbers, 1, [], ""];
  if (!script.startsWith("e")) {
    exploration = null;
    __ttt.rollWith(plainRoll);
    return;
  }
  // One exploration lasts across commands, since a roll may be taken now and used later.
  if (!exploration || exploration.gaveUp) exploration = __ttt.explore(chooseBranch, spareRoll);
  exploration.sampledAs.clear();
  mark = {
    widths: exploration.widths.length,
    values: exploration.values().length,
    chance: exploration.chance(),
  };
}

/** Libraries such as React and jQuery make up names from random digits as they load. */
function forgiveRandomNames() {
  exploration?.sampledAs.delete("text");
}

function rollsTaken() {
  if (!exploration) return { script: rolledValues.join(","), unseen_source: unseenSource };
  const [numerator, denominator] = exploration.chance();
  const [earlierNumerator, earlierDenominator] = mark.chance;
  const widths = exploration.widths.slice(mark.widths);
  const chance = `${numerator * earlierDenominator}/${denominator * (earlierNumerator || 1n)}`;
  const sampled = "a random number that is not just scaled, compared and rounded";
  return {
    widths,
    script: exploration.values().slice(mark.values).join(","),
    chance: widths.length && !exploration.gaveUp ? chance : "1",
    capped: exploration.gaveUp,
    unseen_source: unseenSource || (exploration.sampledAs.size ? sampled : ""),
  };
}

// The first script is read late, because nothing says that it is set before this code runs.
before(Math, "random", () => {
  if (!forced) beginScript(opening().command.script);
  // A glimpse just before each roll shows which rolls came only after the game had ended.
  if (isInGame && mutations.takeRecords().length) {
    finishAnimations(); // or a mark that fades in would not show yet
    glimpse();
    isMutated = true; // the observer no longer hears of these changes
  }
});
for (const name of ["getRandomValues", "randomUUID"]) {
  if (crypto[name]) before(crypto, name, () => noteUnseenSource(`crypto.${name}`));
}
