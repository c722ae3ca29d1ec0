// Parses JavaScript with the parser that node itself carries.
"use strict";
const acorn = require("internal/deps/acorn/acorn/dist/acorn");

const OPTIONS = { ecmaVersion: "latest", preserveParens: true, allowHashBang: true };

function parse(source, file = "") {
  const asScript = () => acorn.parse(source, { ...OPTIONS, allowReturnOutsideFunction: true });
  const asModule = () => acorn.parse(source, { ...OPTIONS, sourceType: "module" });
  if (/\.mjs$/i.test(file)) return asModule();
  try {
    return asScript();
  } catch (first) {
    try {
      return asModule();
    } catch (second) {
      throw second.pos > first.pos ? second : first;
    }
  }
}

const children = (node) =>
  Object.values(node)
    .flat()
    .filter((part) => typeof part?.type === "string")
    .sort((a, b) => a.start - b.start || b.end - a.end);

/** The node and all below it, except below those that `enter` refuses. */
function descendants(node, enter = () => true, found = []) {
  found.push(node);
  for (const child of children(node)) if (enter(child)) descendants(child, enter, found);
  return found;
}

const isFunction = (node) => /Function/.test(node?.type);
const identifiers = (nodes) => nodes.filter((n) => /Identifier$/.test(n.type)).map((n) => n.name);
const nameOf = (node) => node?.name ?? node?.property?.name;

/** Each function that has a name, however it came by it, as [name, node]. */
const namedFunctions = (tree) =>
  descendants(tree).flatMap((node) => {
    if (node.type === "FunctionDeclaration" && node.id) return [[node.id.name, node]];
    const [name, value] = [nameOf(node.id ?? node.key ?? node.left), node.init ?? node.value ?? node.right];
    return name && isFunction(value) ? [[name, value]] : [];
  });

/** A function's parameters and its own variables. */
function declaredIn(fn) {
  const inside = descendants(fn.body, (child) => !isFunction(child));
  const patterns = [...fn.params, ...inside.filter((node) => node.type === "VariableDeclarator").map((node) => node.id)];
  return new Set(patterns.flatMap((pattern) => identifiers(descendants(pattern.left ?? pattern))));
}

function parametersOf(fn) {
  for (const text of [`(${fn})`, `({${fn}})`]) {
    try {
      return descendants(parse(text)).find(isFunction).params;
    } catch {
      // A method's text parses only inside an object, and a bound function has none.
    }
  }
  return Array.from({ length: fn.length }, (_, n) => ({ type: "Identifier", name: `arg${n}` }));
}

module.exports = { parse, children, declaredIn, descendants, isFunction, identifiers, nameOf, namedFunctions, parametersOf };
