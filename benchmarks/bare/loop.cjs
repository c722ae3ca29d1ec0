// Plays the games whose keys are in a file, one on each line, each in a new context of one node.
"use strict";
const { readFileSync } = require("node:fs");
const vm = require("node:vm");

const [program, games] = process.argv.slice(2).map((file) => readFileSync(file, "utf8"));
const script = new vm.Script(program);
for (const game of games.split("\n")) {
  const keys = game.split(" ");
  const terminal = { question: (_, answer) => answer(keys.shift()), close() {} };
  const require = () => ({ createInterface: () => terminal });
  script.runInNewContext({ require, process: {}, console: { log() {} } });
  if (keys.length === 0) process.stderr.write(".");
}
