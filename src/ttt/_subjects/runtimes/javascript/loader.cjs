// Makes node run the rewritten form of each file that it loads, through `require` or `import`.
"use strict";
const { createRequire, register } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { purposeOf, rewritten } = require("./rewriter.cjs");

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const OWN_FRAME = /^\s+at .*([\\/]runtimes[\\/]|node:|evalmachine|<adapter>|__ttt\.expose)/;
const MAX_TRACE = 4000;

const compiled = new Map(); // by file, so that each game finds the code as fast as the last left it

/** Runs CommonJS code as node would. `adapt` may give the code another `require`. */
function runScript(code, file, module, self, adapt) {
  if (compiled.get(file)?.code !== code) {
    const run = vm.compileFunction(code.replace(/^#!/, "//"), PARAMETERS, {
      filename: file,
      importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    });
    compiled.set(file, { code, run });
  }
  const { run } = compiled.get(file);
  run.call(self, module.exports, adapt(createRequire(file)), module, file, path.dirname(file));
}

function hookRequire(adapt = (require) => require) {
  // On node 20 this is the only public way. It is deprecated, so a test watches over it.
  const loadAsUsual = require.extensions[".js"];
  require.extensions[".js"] = (module, file) => {
    const purpose = purposeOf(file);
    const found = purpose && rewritten(file, purpose);
    if (!found || found.is_module) loadAsUsual(module, file);
    else runScript(found.code, file, module, module.exports, adapt);
  };
}

/** `gamesOver` is a shared array of one number. Whenever that rises, modules are loaded anew. */
function hookImport(gamesOver = [0]) {
  register(pathToFileURL(path.join(__dirname, "import_hooks.mjs")), { data: gamesOver });
}

/** A trace without the lines that are node's or the host's. */
function withoutOwnFrames(trace) {
  const lines = trace.split("\n").filter((line) => !OWN_FRAME.test(line));
  return lines.join("\n").slice(0, MAX_TRACE);
}

module.exports = { hookImport, hookRequire, runScript, withoutOwnFrames };
