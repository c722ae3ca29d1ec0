// The host: the child process that loads a JavaScript engine and calls it.
// docs/protocol.md gives the order of the messages, and `protocol.py` their fields.
"use strict";
const { realpathSync } = require("node:fs");
const { flush, receive, send } = require("./pipes.cjs");

const { exit } = process;

async function serve() {
  send({});
  const settings = receive() ?? exit(0);
  const main = realpathSync(settings.path);
  const [rewriter] = process.argv.splice(2);
  process.env.TTT_REWRITER = JSON.stringify({ ...JSON.parse(rewriter), main });

  require("../javascript/rolls.js");
  const { answer, callsFor } = require("./calling.cjs");
  const { changes } = require("./watching.cjs");
  const { load, reload } = require("./loading.cjs");

  const loaded = await load(main, settings);
  send(loaded);
  if (loaded.error) return;
  for (let request = receive(); request; request = receive()) {
    if (request.do === "changes") send(changes());
    if (request.do === "reload") send(await reload(main, request.source, settings));
    let question = "";
    for (const call of callsFor(request, settings)) {
      // If a call never ends, ttt must be able to tell on which board that was.
      const next = JSON.stringify([call.board, call.args, call.set]);
      if (next !== question) flush();
      question = next;
      const reply = await answer(call, settings);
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
