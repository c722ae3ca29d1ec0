// Decides from the source whether a value, such as the time, can do more than be logged. Like
// `python_host/flow.py`, it counts any use that it does not know as steering the engine.
"use strict";
const { children, descendants, identifiers, nameOf, namedFunctions } = require("./syntax.cjs");

const LOGS = /^(log|info|warn|error|debug|trace|table|print|write)([A-Z_]\w*)?$/;
const PURE = /^(now|Date|hrtime|bigint|uptime|get[A-Z]\w*|to[A-Z]\w*|round|floor|ceil|abs|min|max|Number|String|push)$/;
const isStatement = (node) => /Statement$|Declaration$|^PropertyDefinition$/.test(node.type);
const isCall = (node) => /^(Call|New)Expression$/.test(node.type);
const readsClock = (node) =>
  (isCall(node) && node.callee.name === "Date") ||
  (/^(Date|performance|process)$/.test(node.object?.name) && /^(now|hrtime|uptime|pid)$/.test(node.property.name));

function isLogging(node) {
  if (!node) return true;
  if (node.type === "IfStatement") return isLogging(node.consequent) && isLogging(node.alternate);
  if (node.type === "BlockStatement") return node.body.every(isLogging);
  if (/^(textContent|inner(Text|HTML))$/.test(node.expression?.left?.property?.name)) return true;
  return node.expression?.type === "CallExpression" && LOGS.test(nameOf(node.expression.callee));
}

class Flow {
  constructor(trees, entry, exposed) {
    const functions = trees.flatMap(namedFunctions);
    this.reached = new Set(`${entry}`.match(/[\w$]+/g)).add(entry.name).add("constructor");
    for (const name of this.reached) {
      for (const [, node] of functions.filter((each) => each[0] === name)) identifiers(descendants(node)).forEach((each) => this.reached.add(each));
    }
    const names = new Map(functions.map(([name, node]) => [node, name]));
    const visit = (node, within) => {
      if (names.has(node) && !this.reached.has(names.get(node))) return [];
      const inside = /Function/.test(node.type) ? names.get(node) : within;
      const head = descendants(node, (child) => !isStatement(child) && !(names.has(child) && !this.reached.has(names.get(child))));
      const own = isStatement(node) && node.type !== "FunctionDeclaration" ? [{ node, head, within, reads: identifiers(head) }] : [];
      return [...own, ...children(node).flatMap((child) => visit(child, inside))];
    };
    this.statements = trees.flatMap((tree) => visit(tree));
    this.exposed = [entry.name, ...exposed];
  }

  /** The names that hold the value afterwards, or null if it may do something else. */
  passesTo({ node, head, within }, tainted) {
    if (isLogging(node)) return [];
    if (node.declarations?.length > 1) {
      // In `var board = [], calls = 0`, each name stands alone.
      const parts = node.declarations.map((each) => ({ node: { ...node, declarations: [each] }, head: descendants(each) }));
      const carries = (part) => part.head.some((each) => tainted.has(each.name ?? "") || (tainted.has(undefined) && readsClock(each)));
      const names = parts.filter(carries).map((part) => this.passesTo(part, tainted));
      return names.includes(null) ? null : names.flat();
    }
    const calls = head.filter(isCall).map((call) => nameOf(call.callee));
    if (!calls.every((name) => PURE.test(name) || tainted.has(name))) return null;
    if (node.type === "VariableDeclaration") return node.declarations.flatMap((each) => identifiers(descendants(each.id)));
    if (node.type === "ReturnStatement") return within ? [within] : null;
    const { expression } = node;
    const pushed = expression?.callee?.property?.name === "push" && expression.callee.object;
    const target = node.key ?? (/^(Assignment|Update)Expression$/.test(expression?.type) ? expression.left ?? expression.argument : pushed);
    return target && (node.key || !target.computed) && nameOf(target) ? [nameOf(target)] : null;
  }

  hasClock() {
    return this.statements.some(({ head }) => head.some(readsClock));
  }

  /** Follows the value held in `name`, or with no name, the time. */
  onlyLogs(name) {
    if (name && !this.statements.some(({ reads }) => reads.includes(name))) return false;
    const tainted = new Set([name]);
    for (let known = 0; known < tainted.size; ) {
      known = tainted.size;
      for (const statement of this.statements) {
        if (!statement.reads.some((read) => tainted.has(read)) && (name || !statement.head.some(readsClock))) continue;
        const names = this.passesTo(statement, tainted);
        if (!names) return false;
        names.forEach((each) => tainted.add(each));
      }
    }
    return !this.exposed.some((each) => each && tainted.has(each));
  }
}

module.exports = { Flow };
