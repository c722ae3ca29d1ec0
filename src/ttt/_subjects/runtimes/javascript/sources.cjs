// Node's sources of chance that no script controls, for a function and a console game alike.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const threads = require("node:worker_threads");

/** Calls `notice` with the arguments, before each call of these functions or classes. */
function announce(holder, names, notice) {
  for (const name of names) {
    const watched = new Proxy(holder[name], {
      apply(real, self, options) {
        notice(options, false);
        return Reflect.apply(real, self, options);
      },
      construct(real, options, kind) {
        notice(options, true);
        return Reflect.construct(real, options, kind);
      },
    });
    Object.defineProperty(holder, name, { value: watched, writable: true });
  }
}

/** Intl reads the clock by itself when it is given no date. This has it ask `Date`. */
function haveIntlAskDate() {
  const { prototype } = Intl.DateTimeFormat;
  const { format, formatToParts } = Object.getOwnPropertyDescriptors(prototype);
  Object.defineProperty(prototype, "format", {
    get() {
      return (date = Date.now()) => format.get.call(this)(date);
    },
  });
  prototype.formatToParts = function (date = Date.now()) {
    return formatToParts.value.call(this, date);
  };
}

/** `note` hears the name of each source as it is used. The clock is left to the host. */
function watchSources(note) {
  const generators = ["randomBytes", "randomFill", "randomFillSync", "randomInt", "randomUUID"];
  announce(crypto, generators, () => note("crypto"));
  announce(crypto.webcrypto, ["getRandomValues", "randomUUID"], () => note("crypto"));
  announce(os, ["freemem", "loadavg", "uptime"], () => note("the state of the machine"));
  announce(AbortSignal, ["timeout"], () => note("a time limit"));
  announce(globalThis, ["fetch"], () => note("the network"));
  const noteDevice = ([file]) => /^\/dev\/u?random$/.test(file) && note(file);
  announce(fs, ["open", "openSync", "readFile", "readFileSync"], noteDevice);
  announce(fs.promises, ["open", "readFile"], noteDevice);
  announce(threads, ["Worker"], () => note("another thread"));
  haveIntlAskDate();
}

module.exports = { announce, watchSources };
