// Node calls these, on a thread of their own, for each `import`.
import { fileURLToPath } from "node:url";
import { purposeOf, rewritten } from "./rewriter.cjs";

let gamesOver;

export function initialize(given) {
  gamesOver = given;
}

/** Node runs a module once for each address, so each game has addresses of its own. */
export async function resolve(name, context, resolveAsUsual) {
  const found = await resolveAsUsual(name, context);
  if (!gamesOver[0] || !found.url.startsWith("file:")) return found;
  const url = new URL(found.url);
  url.searchParams.set("ttt", gamesOver[0]);
  return { ...found, url: url.href };
}

/** A module compares its address with the command line, to see whether it is the program. */
function withPlainAddress(source, url) {
  const plain = JSON.stringify(url.replace(/[?&]ttt=\d+/, ""));
  return `import.meta.url = ${plain};${String(source).replace(/^#!/, "//")}`;
}

export async function load(url, context, loadAsUsual) {
  const loaded = await loadRewritten(url, context, loadAsUsual);
  if (!gamesOver[0] || loaded.format !== "module") return loaded;
  return { ...loaded, source: withPlainAddress(loaded.source, url) };
}

function loadRewritten(url, context, loadAsUsual) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : "";
  const purpose = /\.m?js$/i.test(file) && purposeOf(file);
  const found = purpose && rewritten(file, purpose);
  if (found && (found.is_module || context.format === "module")) {
    return { format: "module", source: found.code, shortCircuit: true };
  }
  return loadAsUsual(url, context);
}
