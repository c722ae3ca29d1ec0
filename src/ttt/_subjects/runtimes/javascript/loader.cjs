// Makes node run the rewritten form of each file that it loads, through `require` or `import`.
"use strict";
const { createRequire, register } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { purposeOf, rewritten } = require("./rewriter.cjs");

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/** Runs CommonJS code as node would. `adapt` may give the code another `require`. */
function runScript(code, file, module, self, adapt) {
  const run = vm.compileFunction(code.replace(/^#!/, "//"), PARAMETERS, {
    filename: file,
    importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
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

function hookImport() {
  register(pathToFileURL(path.join(__dirname, "import_hooks.mjs")));
}

module.exports = { hookImport, hookRequire, runScript };
