// The variables that outlive a call: who writes to them, and what states they were in.
// `python_host/writes.py` and `state.py` do the same for Python.
"use strict";
const { use } = require("./standins.cjs");
const { children, declaredIn, descendants, identifiers, isFunction, namedFunctions } = require("./syntax.cjs");

const [MAX_STATES, VALUES_EACH] = [12, 4];
const MUTATORS = /^(push|unshift|splice|set|add|pop|shift)$/;
const sites = [];
const ran = [];
const slots = [];
const states = [];
let [recalled, loading] = [null, true];

function writeAt(node) {
  const mutated = node.type === "CallExpression" && MUTATORS.test(node.callee.property?.name) && node.callee.object;
  let target = mutated || (node.type === "AssignmentExpression" && node.left) || (node.type === "UpdateExpression" && node.argument);
  if (!target) return null;
  let how = mutated || target.computed ? "mutates" : "sets";
  while (target.computed) target = target.object;
  const [base, name] = [target.object ?? target, (target.property ?? target).name];
  if (!name || !/^(Identifier|ThisExpression)$/.test(base.type)) return null;
  if (how === "sets" && (node.operator !== "=" || identifiers(descendants(node.right)).includes(name))) how = "accumulates";
  return { name, how, target, base: base.name, attribute: base !== target, value: node.right };
}

/** Finds each write to something that is not its own function's, and has `wrap` hook it. */
function hookWrites(tree, source, scopes, wrap) {
  const names = new Map(namedFunctions(tree).map(([name, node]) => [node, name]));
  const visit = (node, around) => {
    const write = writeAt(node);
    const holder = write && around.findLast((each) => each.declared.has(write.base));
    if (write && !(holder && holder === around.at(-1))) {
      const [id, text] = [sites.length, source.slice(write.target.start, write.target.end)];
      sites.push({ ...write, global: !holder, within: around.map((each) => each.name).filter(Boolean) });
      wrap(node, (inner) => ` __ttt.after(__ttt.ran[${id}]||__ttt.mark(${id},()=>${text},__v=>{${text}=__v}),${inner})`);
    }
    const opens = isFunction(node) && !scopes.includes(node.body);
    const inside = opens ? [...around, { name: names.get(node), declared: declaredIn(node) }] : around;
    for (const child of children(node)) visit(child, inside);
  };
  visit(tree, []);
}

/** A slot's value, or this function itself for anything but a plain one. */
function plain(slot) {
  const before = { ...use }; // it is ttt that reads here, perhaps from a stand-in
  try {
    const value = slot.read();
    return Object(value) === value ? plain : value;
  } catch {
    return plain; // not declared yet
  } finally {
    Object.assign(use, before);
  }
}

const hooks = {
  ran,
  after: (_, value) => value,
  mark(id, read, write) {
    ran[id] = loading ? "at load" : "in a call";
    if (sites[id].how === "mutates") return;
    slots.push({ site: sites[id], read, write, seen: new Set() });
    // A closure's variable may die with the call, so its first value says nothing.
    if (sites[id].global && !loading) slots.at(-1).seen.add(plain(slots.at(-1)));
  },
};

/** After a call: keeps the state, if some value in it is new. */
function observe() {
  const now = slots.map(plain);
  const fresh = slots.filter((slot, n) => !slot.seen.has(now[n]) && slot.seen.size < VALUES_EACH && slot.seen.add(now[n]));
  if (fresh.length && states.length < MAX_STATES) states.push(now);
}

function recall(number) {
  recalled = slots.some((slot) => slot.seen.size > 1) ? states[number] : null;
  return Boolean(recalled);
}

function enter() {
  loading = false;
  recalled?.forEach((value, n) => value !== plain && slots[n].write(value));
}

function accumulators() {
  const resets = sites.filter((site, id) => site.how === "sets" && ran[id] === "in a call").map((site) => site.name);
  return slots.filter(({ site, seen }) => site.how === "accumulates" && seen.size > 1 && !resets.includes(site.name)).map(({ site }) => site.name);
}

/** The writes of handlers and game loops, which the engine's own program would have run. */
function unrunWrites(reached, used) {
  const own = (site) => site.within.some((name) => reached.has(name));
  const mutated = sites.filter((site) => own(site) && site.how === "mutates").map((site) => site.name);
  return sites.filter(
    (site, id) =>
      (site.global || site.attribute) && ran[id] !== "at load" && !own(site) && site.within.every(used) && !(site.how === "mutates" && mutated.includes(site.name)),
  );
}

/** Emptying a cache, or setting what is there already, changes nothing. */
const changes = ({ how, value }, current) =>
  how !== "sets" || !(value.type === "Literal" ? value.value === current : (value.elements ?? value.properties)?.length === 0);

const written = () => [...new Set(sites.filter((site) => site.global || site.attribute).map((site) => site.name))];

module.exports = { accumulators, changes, enter, hookWrites, hooks, observe, recall, unrunWrites, written };
