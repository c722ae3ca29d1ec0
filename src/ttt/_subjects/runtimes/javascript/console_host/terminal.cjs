// The terminal that a program finds: process.stdin, stdout and stderr, with ttt at the keyboard.
"use strict";
const { Console } = require("node:console");
const { Duplex, Writable } = require("node:stream");
const tty = require("node:tty");
const { stripVTControlCharacters } = require("node:util");

const ERASE_LINE = "\x1b[2K";

/** The host fills these in. `nextLine` waits for ttt. */
const person = { nextLine: null, onOutput: null };
let streams, printed, printedBytes, typed, unread;

function print(bytes) {
  printed.push(Buffer.from(bytes));
  printedBytes += bytes.length;
  person.onOutput(printedBytes);
}

function write(bytes, _, done) {
  print(bytes);
  done();
}

class Keyboard extends Duplex {
  fd = 0;
  isTTY = true;
  isRaw = false;
  keepsAlive = true;
  // readline-sync reaches for this.
  _handle = { setRawMode: (isRaw) => this.setRawMode(isRaw) && 0 };

  setRawMode(isRaw) {
    // It has taken a single key, after which a person would not press Enter.
    if (this.isRaw && !isRaw && unread.toString() === "\n") unread = Buffer.alloc(0);
    return Object.assign(this, { isRaw: Boolean(isRaw) });
  }

  ref() {
    return Object.assign(this, { keepsAlive: true });
  }

  unref() {
    return Object.assign(this, { keepsAlive: false });
  }
}

class Display extends Writable {
  isTTY = true;
  columns = 120;
  rows = 50;
  _isStdio = true; // so that a stream that is piped here does not end it

  constructor(fd) {
    super({ write });
    this.fd = fd;
  }
}
for (const name of Object.keys(tty.WriteStream.prototype)) {
  if (!name.startsWith("_")) Display.prototype[name] = tty.WriteStream.prototype[name];
}

function openTerminal() {
  const stdin = new Keyboard({ read() {}, write });
  streams = { stdin, stdout: new Display(1), stderr: new Display(2) };
  Object.assign(console, new Console(streams));
  [printed, printedBytes, typed, unread] = [[], 0, "", Buffer.alloc(0)];
}

/** What one read gets: the line or, in raw mode, a single key. */
function takeKeys(mostBytes = Infinity) {
  if (unread.length === 0) {
    typed = person.nextLine();
    unread = Buffer.from(`${typed}\n`);
  }
  const { isRaw } = streams.stdin;
  const [key] = unread.toString();
  const keys = unread.subarray(0, Math.min(isRaw ? Buffer.byteLength(key) : Infinity, mostBytes));
  unread = unread.subarray(keys.length);
  return isRaw && key === "\n" ? Buffer.from("\r") : keys;
}

function isListening() {
  const { stdin } = streams;
  const isRead = stdin.readableFlowing || stdin.listenerCount("readable") > 0;
  return isRead && stdin.keepsAlive && !stdin.destroyed;
}

/** Without the echo of what was typed, for which a library may draw the prompt again. */
function takePrinted() {
  const text = Buffer.concat(printed).toString();
  [printed, printedBytes] = [[], 0];
  const firstLine = text.slice(0, text.indexOf("\n") + 1);
  const shown = stripVTControlCharacters(firstLine).trimEnd();
  const isEcho = firstLine.includes(ERASE_LINE) ? shown.endsWith(typed) : shown === typed;
  return typed && isEcho ? text.slice(firstLine.length) : text;
}

function installTerminal() {
  openTerminal();
  for (const name of Object.keys(streams)) {
    Object.defineProperty(process, name, { get: () => streams[name] });
  }
  tty.isatty = (fd) => [0, 1, 2].includes(fd);
}

module.exports = {
  installTerminal,
  isListening,
  openTerminal,
  person,
  print,
  takeKeys,
  takePrinted,
};
