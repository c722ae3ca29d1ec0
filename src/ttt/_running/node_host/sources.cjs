// Watches the sources of variation that cannot be enumerated.
"use strict";

function watch(holder, names, notice) {
  for (const name of names) {
    const original = holder[name];
    const value = Object.assign(function (...args) {
      notice();
      return original.apply(this, args);
    }, original);
    Object.defineProperty(holder, name, { value, writable: true, configurable: true, enumerable: true });
  }
}

function install(onClock, onSource) {
  watch(Date, ["now"], onClock);
  watch(performance, ["now"], onClock);
  watch(process.hrtime, ["bigint"], onClock);
  watch(process, ["hrtime", "uptime"], onClock);
  const noticed = (reflect) => (...args) => (onClock(), reflect(...args));
  const Watched = new Proxy(Date, { construct: noticed(Reflect.construct), apply: noticed(Reflect.apply) });
  Object.defineProperty(globalThis, "Date", { value: Watched, writable: true, configurable: true });
  const crypto = require("crypto");
  watch(crypto, ["randomInt", "randomBytes", "randomFillSync", "randomFill", "randomUUID"], () => onSource("crypto"));
  watch(crypto.webcrypto, ["getRandomValues", "randomUUID"], () => onSource("crypto"));
  watch(require("child_process"), ["execSync", "execFileSync", "spawnSync"], () => onSource("another program"));
  const fs = require("fs");
  const { openSync } = fs;
  fs.openSync = (file, ...rest) => (/^\/dev\/u?random$/.test(file) && onSource(file), openSync(file, ...rest));
}

module.exports = { install };
