// Leads `fs` to the terminal, for a program that reads descriptor 0 or opens /dev/tty.
"use strict";
const fs = require("node:fs");
const { print, takeKeys } = require("./terminal.cjs");

const DEVICE = /^([012]|\/dev\/(tty|std(in|out|err)|fd\/[012]))$/;

/** Calls of `fs.read` that wait for the person. */
const reads = [];

/** The part of the buffer that a read may fill. */
function roomIn(buffer, ...rest) {
  const options = typeof rest[0] === "number" ? { offset: rest[0], length: rest[1] } : rest[0];
  return buffer.subarray(options?.offset).subarray(0, options?.length);
}

function writeSync(_, data, offset, length) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data.subarray(offset);
  const written = typeof length === "number" ? bytes.subarray(0, length) : bytes;
  print(written);
  return written.length;
}

const ON_THE_TERMINAL = {
  openSync: (_, flags) => (/[wa]/.test(flags) ? 1 : 0),
  closeSync() {},
  readSync(_, ...options) {
    const room = roomIn(...options);
    return takeKeys(room.length).copy(room);
  },
  writeSync,
  writeFileSync: (file, data) => writeSync(file, data),
  createReadStream: () => process.stdin,
  createWriteStream: () => process.stdout,
  read(_, buffer, ...rest) {
    const [done, room] = [rest.pop(), roomIn(buffer, ...rest)];
    reads.push({ length: room.length, finish: (keys) => done(null, keys.copy(room), buffer) });
  },
  readFileSync() {
    for (;;) takeKeys(); // a terminal has no end
  },
};

function installDevices() {
  for (const [name, onTheTerminal] of Object.entries(ON_THE_TERMINAL)) {
    fs[name] = new Proxy(fs[name], {
      apply(real, self, options) {
        const file = name.endsWith("Stream") ? (options[1]?.fd ?? options[0]) : options[0];
        return Reflect.apply(DEVICE.test(file) ? onTheTerminal : real, self, options);
      },
    });
  }
}

module.exports = { installDevices, reads };
