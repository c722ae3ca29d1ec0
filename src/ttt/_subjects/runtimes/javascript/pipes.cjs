// The two pipes to ttt. A request is one line, and a reply is one line of JSON.
"use strict";
const { constants, openSync, readSync, writeSync } = require("node:fs");

const NEWLINE = 10;
const CHUNK = 2 ** 16;

/** ttt passes an open descriptor or, on Windows, the path of a pipe. */
const open = (name, flags) => (/^\d+$/.test(name) ? Number(name) : openSync(name, flags));

const [requestsName, repliesName] = process.argv.slice(-2);
const requests = open(requestsName, constants.O_RDONLY);
const replies = open(repliesName, constants.O_WRONLY);
const chunk = Buffer.alloc(CHUNK);
let unsent = "";

function readSome() {
  try {
    return Buffer.from(chunk.subarray(0, readSync(requests, chunk)));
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
  return Buffer.concat(chunks).toString().slice(0, -1);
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
