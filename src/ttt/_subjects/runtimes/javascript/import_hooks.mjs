// Node calls these, on a thread of their own, for each `import`.
import { fileURLToPath } from "node:url";
import { purposeOf, rewritten } from "./rewriter.cjs";

export function load(url, context, loadAsUsual) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : "";
  const purpose = /\.m?js$/i.test(file) && purposeOf(file);
  const found = purpose && rewritten(file, purpose);
  if (found && (found.is_module || context.format === "module")) {
    return { format: "module", source: found.code, shortCircuit: true };
  }
  return loadAsUsual(url, context);
}
