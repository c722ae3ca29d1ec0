// What one engine function may be steered by, besides its board and its enumerated draws.
"use strict";
const { isProxy } = require("util").types;
const { Flow } = require("./flow.cjs");
const { loaded } = require("./modules.cjs");
const namespace = require("./namespace.cjs");
const state = require("./state.cjs");
const { declaredIn, descendants, identifiers, namedFunctions, parse } = require("./syntax.cjs");

const lastPart = (name) => name.split(".").at(-1);
const holdsStandIn = (value) => isProxy(value) || (Array.isArray(value) && holdsStandIn(value[0]));

/** The variables that these functions take from outside themselves. */
function freeNames(functions) {
  return new Set(
    functions.flatMap((node) => {
      const nodes = descendants(node);
      const keys = new Set(nodes.filter((each) => !each.computed && !each.shorthand).map((each) => each.property ?? each.key));
      const declared = new Set(nodes.filter((each) => /Function/.test(each.type)).flatMap((each) => [...declaredIn(each)]));
      return identifiers(nodes.filter((each) => !keys.has(each))).filter((name) => !declared.has(name));
    }),
  );
}

class Vigil {
  constructor(call) {
    const [entry] = namespace.callable(call.function);
    this.trees = loaded.files.map(({ tree }) => tree);
    this.flow = new Flow(this.trees, entry, call.read.map(lastPart));
    this.given = Object.keys(call.set).map(lastPart);
    this.sizes = [];
    this.unsettled = this.findUnsettled(entry);
  }

  /** Something that the engine acts on, and its own program would have changed before calling it. */
  findUnsettled(entry) {
    const { reached } = this.flow;
    const functions = this.trees.flatMap(namedFunctions).filter(([name]) => reached.has(name)).map(([, node]) => node);
    const free = freeNames(functions.length ? functions : [parse(`(${entry})`)]);
    const everywhere = this.trees.flatMap((tree) => identifiers(descendants(tree)));
    const used = (name) => everywhere.indexOf(name) < everywhere.lastIndexOf(name) || /^(start|new|reset|set|on|handle|mouse|key)/i.test(name);
    const places = new Map(namespace.dataNames().map((name) => [lastPart(name), name]));
    const written = state.unrunWrites(reached, used).filter((site) => {
      const current = namespace.get(places.get(site.name) ?? site.name);
      const read = site.attribute ? places.has(site.name) && reached.has(site.name) : free.has(site.name);
      return read && !holdsStandIn(current) && state.changes(site, current);
    });
    const names = [...[...loaded.unsettled].filter((name) => free.has(name)), ...written.map((site) => site.name)];
    const found = names.find((name) => !this.given.includes(name) && !this.flow.onlyLogs(name));
    return found && (places.get(found) ?? found);
  }

  steeredByClock(readInCall) {
    this.steers ??= !this.flow.onlyLogs();
    return this.steers || (readInCall && !this.flow.hasClock());
  }

  /** What counts calls, and matters. Called after each of several equal questions. */
  counters() {
    const size = (value) => (typeof value === "number" ? value : (value?.length ?? value?.size));
    this.sizes = [...this.sizes.slice(-2), new Map(namespace.dataNames().map((name) => [name, size(namespace.get(name))]))];
    const growing = [...this.sizes[0].keys()].filter((name) => new Set(this.sizes.map((each) => each.get(name))).size === 3);
    return [...growing.map(lastPart), ...state.accumulators()].filter((name) => !this.given.includes(name) && !this.flow.onlyLogs(name));
  }
}

module.exports = { Vigil };
