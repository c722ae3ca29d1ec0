// The two pipes to ttt. Each message is one line of JSON: see `protocol.py`.
"use strict";
const { constants, openSync, readSync, writeSync } = require("node:fs");

const NEWLINE = 10;
const CHUNK = 2 ** 16;

/** ttt passes an open descriptor or, on Windows, the path of a pipe. */
const open = (name, flags) => (/^\d+$/.test(name) ? Number(name) : openSync(name, flags));

const [requestsName, repliesName] = process.argv.slice(-2);
const requests = open(requestsName, constants.O_RDONLY);
const replies = open(repliesName, constants.O_WRONLY);
let unsent = "";

function readSome() {
  const chunk = Buffer.allocUnsafe(CHUNK);
  try {
    return chunk.subarray(0, readSync(requests, chunk));
  } catch (error) {
    if (error.code === "EOF") return Buffer.alloc(0); // how Windows ends a pipe
    throw error;
  }
}

/** The next request, or null when there are no more. ttt sends one, then waits for its replies. */
function receive() {
  flush();
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== NEWLINE) {
    chunks.push(readSome());
    if (chunks.at(-1).length === 0) return null;
  }
  return JSON.parse(Buffer.concat(chunks));
}

/** Messages wait for `flush`, as writing each of a million quick runs would cost more than it. */
function send(message) {
  unsent += `${JSON.stringify(message)}\n`;
  if (unsent.length > CHUNK) flush();
}

function flush() {
  const data = Buffer.from(unsent);
  unsent = "";
  let sent = 0;
  while (sent < data.length) sent += writeSync(replies, data, sent);
}

process.on("exit", flush);

module.exports = { flush, receive, send };
