// Sees that code which rolls again and again has come back to the state that it was in.
// `retries.py` puts the hooks in, and says why nothing new can then follow.
"use strict";
const { Snapshot, isSame, scopeCount } = require("./snapshot.cjs");
const { seen } = require("./seen.cjs");

let handedOn = null;

/** The turns of one loop, or of one function that calls itself last. */
class Turns {
  #last = null;

  constructor(key) {
    this.key = key;
  }

  isWanted() {
    return seen.exploration !== null && !seen.exploration.gaveUp;
  }

  start(variables, self, overwritten = []) {
    const [run, last] = [seen.exploration, this.#last];
    const accessors = { ...variables, ":this": [() => self] };
    const stateOf = (scopes) => new Snapshot(accessors, scopes).state(overwritten);
    const hasRolled = last?.run === run && run.ranges.length > last.rolls;
    // A scope that began during the last turn matters only if something older now leads to it.
    if (hasRolled && areSame(last.state, stateOf(last.scopes))) {
      seen.hasLooped = true;
      run.gaveUp = true;
    } else {
      const scopes = scopeCount();
      this.#last = { run, rolls: run.ranges.length, scopes, state: stateOf(scopes) };
    }
  }

  handOn() {
    handedOn = this;
  }
}

function areSame(before, after) {
  if (!before || before.length !== after?.length) return false;
  return before.every((value, index) => isSame(value, after[index]));
}

__ttt.second = (_, value) => value;
__ttt.turns = (key) => {
  const turns = key && handedOn?.key === key ? handedOn : new Turns(key);
  handedOn = null;
  return turns;
};
