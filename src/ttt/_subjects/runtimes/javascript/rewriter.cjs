// Asks Python for the rewritten form of a file. `launching.py` says how, through the environment.
"use strict";
const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");

// `main` is the file of a function, and `program` that of a console game.
const { command, cache, main, program } = JSON.parse(process.env.TTT_REWRITER);

/** Why a file must be rewritten, or null if it need not be. */
function purposeOf(file) {
  if (file === main) return "main";
  const isOwn = !path.relative(path.dirname(main ?? program), file).includes("node_modules");
  if (isOwn) return main ? "own" : "rolls";
  return /rand/i.test(readFileSync(file, "latin1")) ? "rolls" : null;
}

/** The `Rewritten` record of `rewriting/files.py`. Only the first process to need it starts Python. */
function rewritten(file, purpose) {
  const input = readFileSync(file);
  const digest = createHash("sha256").update(input).digest("hex");
  const saved = path.join(cache, `${digest}-${purpose}.json`);
  if (!existsSync(saved)) {
    const [python, ...options] = command;
    execFileSync(python, [...options, purpose, saved], { input, stdio: "pipe" });
  }
  const found = JSON.parse(readFileSync(saved, "utf8"));
  if (!found.problem) return found;
  throw new Error(file === main ? found.problem : `in ${path.basename(file)}, ${found.problem}`);
}

module.exports = { purposeOf, rewritten };
