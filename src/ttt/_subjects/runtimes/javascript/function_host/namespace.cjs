// The functions and the data of the engine's file, by name. A name may be dotted: `Bot.level`.
"use strict";
const { isProxy } = require("node:util").types;
const { Tainted } = require("./taint.cjs");
const { attempt, ownGlobals, scopeOf } = require("./snapshot.cjs");
const { forgetStandIns } = require("./seen.cjs");

const MAX_MEMBERS = 100;
const BUILT_IN_MEMBERS = ["arguments", "caller", "constructor", "length", "name", "prototype"];

const holders = new Map(); // for each name, the object that has it as a property
const instances = {}; // of the classes that the host has built

const isData = (value) =>
  typeof value === "object" && value !== null && !isProxy(value) && !(value instanceof Tainted);
const isCode = (value) => typeof value === "function" && !isProxy(value);
const isNative = (code) => !isCode(code) || String(code).includes("[native code]");

function isClass(value) {
  if (!isCode(value)) return false;
  return /^class\b/.test(String(value)) || Object.keys(value.prototype ?? {}).length > 0;
}

// `start_up.py` has the main file call this.
__ttt.expose = (accessors) => {
  const scope = scopeOf(accessors);
  for (const name in scope) holders.set(name, scope);
};

function startAfresh() {
  holders.clear();
  for (const name in instances) delete instances[name];
}

/** Adds what the file exports, and the globals that it made without declaring them. */
function adopt(exported) {
  const whole = isCode(exported) ? { default: exported, ...exported } : Object(exported);
  for (const key of Object.keys(whole)) {
    const value = attempt(() => whole[key]);
    const isDeclared = isCode(value) && [...holders.keys()].some((name) => get(name) === value);
    if (key === "default" && !isDeclared) add(value?.name || key, { [value?.name || key]: value });
    if (key !== "default") add(key, whole);
    // An export may wrap the function of the same name, and it is the export that people call.
    if (key !== "default" && isCode(value) && !isDeclared) holders.set(key, whole);
  }
  const isBuilt =
    isData(exported) && isClass(exported.constructor) && !isNative(exported.constructor);
  if (isBuilt && ![...holders.keys()].some((name) => get(name) === exported)) {
    add("exports", { exports: exported }); // as in `module.exports = new Bot().withLevel(3)`
  }
  for (const name of ownGlobals()) {
    if (name !== "onload") add(name, globalThis);
  }
  // An exported object, or one that the host builds, may be in no variable.
  __ttt.show("exports", { ":exports": [() => whole], ":instances": [() => instances] });
}

function add(name, holder) {
  if (!holders.has(name)) holders.set(name, holder);
}

/** The value of an undotted name; for a class, an instance of it if one can be built. */
function instance(name) {
  const value = get(name);
  if (isClass(value) && !Object.hasOwn(instances, name)) {
    forgetStandIns();
    instances[name] = attempt(() => new value()) ?? value;
  }
  return Object.hasOwn(instances, name) ? instances[name] : value;
}

/** The object that holds a name, and the key in it. A static member stays on its class. */
function locate(name) {
  const [first, ...path] = name.split(".");
  if (path.length === 0) return [holders.get(name) ?? globalThis, name];
  const key = path.pop();
  const holder = path.reduce((object, step) => object?.[step], instance(first));
  const isStatic = path.length === 0 && isClass(get(first)) && !(key in holder);
  return [isStatic && key in get(first) ? get(first) : holder, key];
}

function get(name) {
  const [holder, key] = locate(name);
  return attempt(() => holder[key]);
}

/** For an adapter: the names at the top level of the file, as the properties of one object. */
const engine = new Proxy(Object.create(null), {
  get: (_, name) => get(String(name)),
  set: (_, name, value) => Reflect.set(locate(name)[0], name, value),
});

/** Whether a dotted name belongs to an instance that the host has built. */
function needsInstance(name) {
  const [owner] = name.split(".");
  return name !== owner && isClass(get(owner)) && locate(name)[0] !== get(owner);
}

/** A function, and its `this`. */
function callable(name) {
  const code = get(name);
  if (typeof code === "function") return [code, name.includes(".") ? locate(name)[0] : undefined];
  const known = functionNames().join(", ") || "none";
  throw new TypeError(`it has no function '${name}'. Its functions are: ${known}`);
}

function membersOf(name) {
  const value = get(name);
  const holder = instance(name);
  const prototype = isData(holder) ? Object.getPrototypeOf(holder) : null;
  const layers = isClass(value) ? [value] : [];
  if (prototype === Object.prototype) layers.unshift(holder);
  else if (prototype && !isNative(prototype.constructor)) layers.unshift(holder, prototype);
  const keys = layers.flatMap((layer) => {
    const properties = Object.entries(Object.getOwnPropertyDescriptors(layer));
    return properties.filter(([, property]) => "value" in property).map(([key]) => key);
  });
  const isMember = (key) => /^[A-Za-z_$]/.test(key) && !BUILT_IN_MEMBERS.includes(key);
  const members = [...new Set(keys)].filter(isMember).slice(0, MAX_MEMBERS);
  return members.map((key) => `${name}.${key}`);
}

/** A class goes by its members alone, and not even by those if the file has an instance of it. */
function allNames() {
  const values = [...holders.keys()].map(get);
  return [...holders.keys()].flatMap((name) => {
    const value = get(name);
    if (!isClass(value)) return [name, ...membersOf(name)];
    return values.some((each) => isData(each) && each instanceof value) ? [] : membersOf(name);
  });
}

const functionNames = () => allNames().filter((name) => isCode(get(name)) && !isClass(get(name)));
const dataNames = () => allNames().filter((name) => !isCode(get(name)) && !isProxy(get(name)));

module.exports = {
  adopt,
  callable,
  dataNames,
  engine,
  functionNames,
  get,
  instance,
  isData,
  needsInstance,
  startAfresh,
};
