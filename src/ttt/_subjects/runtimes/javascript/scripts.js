// Makes Math.random follow a script, in a function, a console game and a page alike.
// `_model/choices.py` explains scripts. `rolls.js` must have run first.
(() => {
  "use strict";
  const MOST_LISTED = 200; // a turn with more rolls is repeated by its script instead

  let turn = null;
  let exploration = null;

  /** Numbers for the rolls that a script leaves open. The same script gives the same ones. */
  function sparesFor(script) {
    let state = 0;
    for (const letter of script) state = (Math.imul(state, 31) + letter.charCodeAt(0)) | 0;
    return () => {
      state = (state + 0x9e3779b9) | 0;
      let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
      return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
    };
  }

  const isCapped = () => turn.branches > turn.mostBranches;

  function chooseBranch(width) {
    if (isCapped()) return null;
    turn.branches *= width;
    __ttt.listener.onRoll(width, isCapped());
    return Math.min(turn.numbers.shift() ?? 0, width - 1);
  }

  function plainRoll() {
    __ttt.listener.onRoll(1, false);
    turn.values.push((turn.numbers.shift() ?? turn.spare()) % 1);
    return turn.values.at(-1);
  }

  /** Begins a turn. A whole program `keepsRolls`, since it may take one now and use it later. */
  __ttt.follow = (script, mostBranches, keepsRolls = false) => {
    const words = script.startsWith("s") ? [] : script.replace(/^e/, "").split(",");
    const numbers = words.filter(Boolean).map(Number);
    turn = { script, numbers, mostBranches, branches: 1, values: [] };
    turn.spare = __ttt.sparesFor(script);
    if (!script.startsWith("e")) {
      exploration = null;
      __ttt.rollWith(plainRoll);
      return null;
    }
    if (!keepsRolls || !exploration || exploration.gaveUp) {
      exploration = __ttt.explore(chooseBranch, () => turn.spare());
    }
    exploration.sampledAs.clear();
    turn.earlier = { widths: exploration.widths.length, rolls: exploration.ranges.length };
    return exploration;
  };

  /** What the turn has rolled so far. */
  __ttt.taken = () => {
    const values = exploration ? exploration.values().slice(turn.earlier.rolls) : turn.values;
    return {
      script: values.length > MOST_LISTED ? turn.script : values.join(","),
      widths: exploration ? exploration.widths.slice(turn.earlier.widths) : [],
      capped: isCapped(),
      unseen_source: exploration?.sampledAs.size ? __ttt.SAMPLED : "",
    };
  };

  __ttt.SAMPLED = "a random number that is not just scaled, compared and rounded";
  __ttt.sparesFor = sparesFor;
})();
