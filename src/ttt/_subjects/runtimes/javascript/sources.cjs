// Node's sources of chance and time that no script controls, for a function and a console game alike.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const threads = require("node:worker_threads");

const CLOCK = "the clock";
const STARTERS = ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"];
// All the rest of crypto may draw on chance, as a new key and a signature do.
const PLAIN_CRYPTO = /^(constructor|(create)?(hash|hmac)|digest|timingSafeEqual)$/i;

/** Has `call(real, self, options)` run in the place of each of these methods. */
function wrapMethods(holder, names, call) {
  for (const name of names) {
    const real = holder[name];
    const value = function (...options) {
      return call(real, this, options);
    };
    Object.defineProperty(holder, name, { value: Object.assign(value, real), writable: true });
  }
}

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

/** The code gets `give(value, source)` for each time, and for its process id. */
function watchClocks(give, untainted = (value) => value) {
  const time = (value) => give(value, CLOCK);
  const reading = (read, holder, options) => time(read.apply(holder, options.map(untainted)));
  wrapMethods(Date, ["now"], reading);
  wrapMethods(performance, ["now"], reading);
  wrapMethods(process, ["uptime", "cpuUsage"], reading);
  wrapMethods(process.hrtime, ["bigint"], reading);
  wrapMethods(process, ["hrtime"], (read, _, [since]) => read(since?.map(untainted)).map(time));
  const Now = globalThis.Temporal?.Now ?? {};
  wrapMethods(Now, Object.getOwnPropertyNames(Now), reading);
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => time(RealDate()),
    construct(RealDate, parts, subclass) {
      const isNow = parts.length === 0 || untainted(parts[0]) !== parts[0];
      const date = Reflect.construct(RealDate, isNow ? parts.map(untainted) : parts, subclass);
      return isNow ? time(date) : date;
    },
  });
  const { pid } = process;
  Object.defineProperty(process, "pid", { get: () => give(pid, "its process id") });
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

/** The global `crypto` has its methods on prototypes, and the module has some behind getters. */
function watchCrypto(note) {
  const { webcrypto, subtle } = crypto;
  for (const holder of [crypto, ...[webcrypto, subtle].map(Object.getPrototypeOf)]) {
    const names = Object.getOwnPropertyNames(holder).filter((name) => {
      const { configurable, value } = Object.getOwnPropertyDescriptor(holder, name);
      const member = holder === crypto ? crypto[name] : value;
      return configurable && typeof member === "function" && !PLAIN_CRYPTO.test(name);
    });
    announce(holder, names, () => note("crypto"));
  }
}

/** `note` hears the name of each source as it is used. */
function watchSources(note) {
  watchCrypto(note);
  announce(os, ["freemem", "loadavg", "uptime"], () => note("the state of the machine"));
  announce(AbortSignal, ["timeout"], () => note("a time limit"));
  announce(globalThis, ["fetch"], () => note("the network"));
  announce(net.Socket.prototype, ["connect"], () => note("the network"));
  const noteDevice = ([file]) => /^\/dev\/u?random$/.test(file) && note(file);
  announce(fs, ["open", "openSync", "readFile", "readFileSync"], noteDevice);
  announce(fs.promises, ["open", "readFile"], noteDevice);
  announce(threads, ["Worker"], () => note("another thread"));
  haveIntlAskDate();
}

module.exports = { CLOCK, STARTERS, announce, watchClocks, watchSources, wrapMethods };
