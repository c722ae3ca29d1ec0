// Rewrites a file as it is loaded, keeping its line numbers. JavaScript cannot overload operators,
// reach into a file's scope, or go on after a statement that fails, so each needs a hook.
"use strict";
const { children, descendants, identifiers, isFunction } = require("./syntax.cjs");
const { OPERATORS } = require("./draws.cjs");
const { hookWrites } = require("./state.cjs");

const unwrapped = (node) => (node?.type === "ParenthesizedExpression" ? unwrapped(node.expression) : node);
const outsideFunctions = (node) => descendants(node, (child) => !isFunction(child));

function declared(statement) {
  const node = statement.declaration ?? statement;
  if (node.type === "VariableDeclaration") return node.declarations.flatMap((each) => identifiers(descendants(each.id)));
  return /Declaration$/.test(node.type) && node.id ? [node.id.name] : [];
}

/** The program, and the functions that only wrap it: an IIFE, or a handler for the page's load. */
function scopesOf(body) {
  const wrappers = body.body.flatMap(({ expression }) => {
    const node = unwrapped(expression?.argument ?? expression);
    const waits = (text) => /^(DOMContentLoaded|load|ready|\$|jQuery|onload)$/.test(text);
    if (node?.type === "AssignmentExpression") return waits(node.left.property?.name) ? [node.right] : [];
    if (node?.type !== "CallExpression") return [];
    const isHandler = [node.callee.name, node.callee.property?.name, node.arguments[0]?.value].some(waits);
    return [unwrapped(node.callee), ...(isHandler ? node.arguments : [])];
  });
  const blocks = wrappers.filter((node) => isFunction(node) && node.body.type === "BlockStatement");
  return [body, ...blocks.flatMap((node) => scopesOf(node.body))];
}

function hookScope(scope, exposed, wrap) {
  const statements = scope.body.filter((each) => !each.directive && each.type !== "ImportDeclaration");
  for (const statement of statements) {
    const nodes = outsideFunctions(statement);
    const assigned = nodes.filter((node) => node.type === "AssignmentExpression").map((node) => node.left);
    const names = JSON.stringify([...declared(statement), ...identifiers(assigned)]);
    if (!/Declaration$/.test(statement.type)) {
      wrap(statement, (text) => `try{__ttt.begin();${text};__ttt.end(${names})}catch(e){__ttt.skip(e,${names})}`);
    } else if (!nodes.some((node) => /Await|Yield/.test(node.type))) {
      for (const { init } of (statement.declaration ?? statement).declarations ?? []) {
        if (init && !isFunction(init) && init.type !== "ClassExpression") wrap(init, (text) => `__ttt.guard(()=>(${text}),${names})`);
      }
    }
  }
  const handles = [...new Set(statements.flatMap(declared))].map((name) => `${name}:[()=>${name},__v=>{${name}=__v}]`);
  if (exposed && statements.length) wrap(statements[0], (text) => `;__ttt.expose({${handles}});${text}`);
}

function hookDraws(node, source, emit, wrap) {
  const settled = (part) => part && wrap(part, (text) => ` __ttt.settle(${text})`);
  const call = (operator, left, right) => {
    const breaks = source.slice(left.end, right.start).replace(/[^\n]/g, "");
    return ` __ttt.op["${operator}"](${emit(left)},${breaks}${emit(right)})`;
  };
  if (node.type === "BinaryExpression" && node.operator in OPERATORS) return call(node.operator, node.left, node.right);
  if (node.type === "AssignmentExpression" && node.left.type === "Identifier" && /^[-+*/]=$/.test(node.operator)) {
    return `${node.left.name}=${call(node.operator[0], node.left, node.right)}`;
  }
  if (node.type === "UnaryExpression" && /^[-~]$/.test(node.operator)) return ` __ttt.unary["${node.operator}"](${emit(node.argument)})`;
  if (node.operator === "typeof" && node.argument.type === "Identifier") {
    const { name } = node.argument; // which may not be declared
    return ` __ttt.typeOf(typeof ${name},()=>${name})`;
  }
  // An object is always truthy, so a draw must have its value before anything tests that.
  if (node.operator === "!") settled(node.argument);
  if (node.type === "LogicalExpression") settled(node.left);
  if (node.type !== "SwitchCase") settled(node.test ?? node.discriminant);
  return null;
}

/** `own`: one of the engine's files. `exposed`: the one that the user named. */
function rewrite(source, tree, { own, exposed }) {
  const wrappers = new Map();
  const wrap = (node, wrapper) => wrappers.set(node, [...(wrappers.get(node) ?? []), wrapper]);
  const mayDraw = /rand/i.test(source);
  const scopes = own ? scopesOf(tree) : [];
  if (own) hookWrites(tree, source, scopes, wrap);
  for (const scope of scopes) hookScope(scope, exposed, wrap);

  function copy(node) {
    let [text, at] = ["", node.start];
    for (const child of children(node)) {
      if (child.start < at) continue; // `{x}` has its key and its value in one place
      text += source.slice(at, child.start) + emit(child);
      at = child.end;
    }
    return text + source.slice(at, node.end);
  }

  function emit(node) {
    const text = (mayDraw && hookDraws(node, source, emit, wrap)) || copy(node);
    return (wrappers.get(node) ?? []).reduce((inner, wrapper) => wrapper(inner), text);
  }

  return (source.slice(0, tree.start) + emit(tree)).replace(/^#!/, "//");
}

module.exports = { rewrite };
