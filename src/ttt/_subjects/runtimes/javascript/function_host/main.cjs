// The host: the child process that loads a JavaScript engine and calls it.
// `protocol.py` gives the messages and their order.
"use strict";
const { realpathSync } = require("node:fs");
const pipes = require("../pipes.cjs");

const { flush, send } = pipes;
const { exit } = process;
const receive = () => JSON.parse(pipes.receive());

async function serve() {
  send({});
  const settings = receive() ?? exit(0);
  const main = realpathSync(settings.path);
  const [rewriter] = process.argv.splice(2);
  process.env.TTT_REWRITER = JSON.stringify({ ...JSON.parse(rewriter), main });

  require("../placeholders.js");
  require("../rolls.js");
  const { answer } = require("./calling.cjs");
  const { load, reload } = require("./loading.cjs");

  const loaded = await load(main, settings);
  send(loaded);
  if (loaded.error) return;
  for (let request = receive(); request; request = receive()) {
    if (request.do === "reload") send(await reload(main, request, settings));
    for (const [index, board] of (request.boards ?? []).entries()) {
      // If a call never ends, ttt must be able to tell on which board that was.
      if (board !== request.boards[index - 1]) flush();
      const reply = await answer(request, index, settings);
      send(reply);
      if (!reply.widths || reply.slow) flush();
    }
  }
}

// An engine's stray rejection is not the host's end. A fault of the host's own is.
process.on("unhandledRejection", () => {});
serve().then(
  () => exit(0),
  (error) => {
    console.error(error);
    exit(1);
  },
);
