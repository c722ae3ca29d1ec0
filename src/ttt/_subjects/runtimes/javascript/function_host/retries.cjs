// Sees that code which rolls again and again has come back to the state that it was in.
// `retries.py` puts the hooks in, and says why nothing new can then follow.
"use strict";
const { Snapshot, isIterator, isSame, scopeOf } = require("./snapshot.cjs");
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
    const run = seen.exploration;
    const snapshot = new Snapshot([scopeOf({ ...variables, ":this": [() => self] })]);
    const slots = snapshot.slots.filter(
      (slot) => slot.isEntry || !overwritten.includes(slot.place),
    );
    const large = [...snapshot.holders.values()].filter(({ keys }) => !keys);
    const sizes = large.map(({ size }) => size);
    const turn = { run, rolls: run.ranges.length, state: [...slots.map(valueIn), ...sizes] };
    const hidesAPlace = [...snapshot.holders.keys()].some(isIterator);
    if (this.#last && !hidesAPlace && repeats(turn, this.#last)) {
      seen.hasLooped = true;
      run.gaveUp = true;
    }
    this.#last = turn;
  }

  handOn() {
    handedOn = this;
  }
}

const valueIn = (slot) => slot.value;

function repeats(turn, last) {
  const hasRolled = turn.run === last.run && turn.rolls > last.rolls;
  if (!hasRolled || turn.state.length !== last.state.length) return false;
  return turn.state.every((_, index) => isSame(turn.state[index], last.state[index]));
}

__ttt.second = (_, value) => value;
__ttt.turns = (key) => {
  const turns = key && handedOn?.key === key ? handedOn : new Turns(key);
  handedOn = null;
  return turns;
};
