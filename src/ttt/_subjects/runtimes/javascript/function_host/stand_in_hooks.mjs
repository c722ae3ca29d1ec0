// Lets `import` find what a bundler would, and gives it a stand-in for a page's modules.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

let settings;

export function initialize(given) {
  settings = given;
}

export async function resolve(name, context, resolveAsUsual) {
  const importer = context.parentURL?.startsWith("file:") ? context.parentURL : settings.mainUrl;
  if (settings.standInModules.test(name)) {
    return { url: standInModule(name, importer), shortCircuit: true };
  }
  try {
    const found = await resolveAsUsual(name, { ...context, parentURL: importer });
    return found.url.endsWith(".json") ? { ...found, importAttributes: { type: "json" } } : found;
  } catch {
    // `require` also finds a file whose ending is left out.
    const file = createRequire(importer).resolve(name);
    return { url: pathToFileURL(file).href, shortCircuit: true };
  }
}

/** A stand-in has every name, so it exports each word of the file that imports it. */
function standInModule(name, importer) {
  const words = readFileSync(new URL(importer), "utf8").match(/[A-Za-z_$][\w$]*/g);
  const exported = [...new Set(["default", ...words])].map((word) => `standIn as ${word}`);
  const code = `const standIn = __ttt.standIn(${JSON.stringify(name)}); export { ${exported} };`;
  return `data:text/javascript,${encodeURIComponent(code)}`;
}
