// ttt-adapter 1 for first_free.js
// `engine` is that file. You may edit this one, and run: ttt verify adapter.js

async function move(board, player) {
  const [me, other] = player === "X" ? ["X", "O"] : ["O", "X"];
  const cells = [...board].map((mark, cell) => {
    if (mark === ".") return "";
    return mark === player ? me : other;
  });
  let state = cells;
  state = assign(engine, "cells", state);
  const before = cellsOf(state);
  const result = await finished(engine.pick(me));
  const after = cellsOf(state ?? []);
  const changed = [...before.keys()].filter((cell) => after[cell] !== before[cell]);
  const isItsMove = changed.length === 1 && String(after[changed]) === String(me);
  const cell = isItsMove ? changed[0] : -1;
  // Where it names no cell, the move is illegal.
  return cell === -1 ? `${JSON.stringify(state)} (as board)` : cell;
}

const cellsOf = (state) => Array.from(state);
