// The native `move` that the host calls: the engine's own, or that of an adapter.
"use strict";
const vm = require("node:vm");
const { factsOf } = require("./files.cjs");
const namespace = require("./namespace.cjs");
const { finished } = require("./timers.cjs");

const ADAPTER = "<adapter>"; // in the place of a file's name

const gameOf = ({ game: [width, height, k] }) => ({ width, height, k });

/** Returns what is there afterwards. It is filled in place if it can be, as a `const` must be. */
function assign(holder, name, value) {
  const old = holder[name];
  const areAlike =
    [old, value].every(namespace.isData) && Array.isArray(old) === Array.isArray(value);
  if (old === value || !areAlike) {
    if (old !== value) holder[name] = value;
    return value;
  }
  for (const key of Object.keys(old)) delete old[key];
  return Object.assign(old, value, Array.isArray(value) ? { length: value.length } : {});
}

function adapted(source, settings) {
  const { engine, instance } = namespace;
  const names = { engine, game: gameOf(settings), assign, built: instance, finished };
  const code = `${source}\nreturn move;`;
  const run = vm.compileFunction(code, Object.keys(names), { filename: ADAPTER });
  return run(...Object.values(names));
}

function native(settings) {
  const [code, self] = namespace.callable(settings.function);
  const more = factsOf(code)?.parameters?.[2]?.name === "game" ? [gameOf(settings)] : [];
  if (Object.keys(settings.options).length > 0) more.push(settings.options);
  return (board, player) => code.call(self, board, player, ...more);
}

module.exports = { ADAPTER, adapted, native };
