// The functions and the data of a loaded file, by name: listed, read, set and restored.
"use strict";
const { isProxy } = require("util").types;
const { loaded } = require("./modules.cjs");
const { resetUse } = require("./standins.cjs");
const { written } = require("./state.cjs");
const { namedFunctions, parametersOf } = require("./syntax.cjs");
const { encode } = require("./values.cjs");

const MAX_RESTORED = 2000;
const handles = new Map(); // name -> [getter, setter]
const instances = new Map();
const saved = [];

const isObject = (value) => value !== null && typeof value === "object" && !isProxy(value);
const isCode = (value) => typeof value === "function" && !isProxy(value);
const isClass = (value) =>
  isCode(value) && (/^class\b/.test(`${value}`) || Object.keys(value.prototype ?? {}).length > 0);
const attempt = (action) => {
  try {
    return action();
  } catch {
    return undefined; // a `const` that was never reached, or is not for setting
  }
};

function expose(found) {
  for (const [name, handle] of Object.entries(found)) handles.set(name, handle);
}

/** Adds what the file exports, and the globals that it made without declaring them. */
function adopt(exported, globalsBefore) {
  const add = (name, holder, key) => {
    const known = [...handles.values()].some(([read]) => attempt(read) === holder[key] && isCode(holder[key]));
    if (!handles.has(name) && !(known && key === "default")) handles.set(name, [() => holder[key], (value) => (holder[key] = value)]);
  };
  const whole = isCode(exported) ? { default: exported, ...exported } : Object(exported);
  for (const key of Object.keys(whole)) {
    const own = key === "default" && attempt(() => whole[key].name);
    attempt(() => add(own || key, whole, key));
  }
  for (const key of Object.keys(globalThis)) if (!globalsBefore.has(key) && key !== "onload") add(key, globalThis, key);
}

function instance(name) {
  const value = attempt(handles.get(name)?.[0] ?? (() => globalThis[name]));
  if (isClass(value) && !instances.has(name)) {
    resetUse();
    // A player that is built with its mark gets O; the probes then show that it always plays O.
    const takesMark = value.length === 1 && /constructor\s*\(\s*\w*(letter|mark|symbol|player|side|token)/i.test(`${value}`);
    instances.set(name, attempt(() => new value(...(takesMark ? ["O"] : []))) ?? value);
  }
  return instances.get(name) ?? value;
}

/** The object that holds a dotted name, and the key in it. A static method stays on its class. */
function place(name) {
  const [first, ...rest] = name.split(".");
  const holder = rest.slice(0, -1).reduce((object, key) => object?.[key], instance(first));
  return [holder && !(rest.at(-1) in Object(holder)) && instances.has(first) ? holder.constructor : holder, rest.at(-1)];
}

function get(name) {
  if (!name.includes(".")) return attempt(handles.get(name)?.[0] ?? (() => globalThis[name]));
  const [holder, key] = place(name);
  return holder?.[key];
}

function callable(name) {
  const found = get(name);
  if (!isCode(found)) throw new TypeError(`it has no function '${name}'. Its functions are: ${functionNames().join(", ") || "none"}`);
  return [found, name.includes(".") ? place(name)[0] : undefined];
}

/** In place where that is possible, since a `const` cannot be set. */
function set(name, value) {
  const old = get(name);
  if (Array.isArray(old) && Array.isArray(value)) return old.splice(0, old.length, ...value), old;
  if (isObject(old) && isObject(value) && !Array.isArray(old) && !Array.isArray(value)) return Object.assign(old, value);
  if (name.includes(".")) place(name)[0][place(name)[1]] = value;
  else if (handles.has(name)) handles.get(name)[1](value);
  else globalThis[name] = value;
  return value;
}

function allNames() {
  const values = [...handles.keys()].map(get);
  return [...handles.keys()].flatMap((name) => {
    const value = get(name);
    if (isClass(value) && values.some((each) => isObject(each) && each instanceof value)) return [];
    const holder = instance(name);
    const prototype = isObject(holder) && Object.getPrototypeOf(holder);
    const isBuiltIn = prototype && /\[native code\]/.test(`${prototype.constructor}`);
    if (!isClass(value) && (!prototype || (isBuiltIn && prototype !== Object.prototype))) return [name];
    const layers = [holder, isBuiltIn ? {} : prototype || {}, isClass(value) ? value : {}];
    const keys = layers.flatMap((layer) => Object.getOwnPropertyNames(layer).filter((key) => "value" in Object.getOwnPropertyDescriptor(layer, key)));
    const members = [...new Set(keys)].filter((key) => /^[A-Za-z_$]/.test(key) && !/^(constructor|prototype|length|name|arguments|caller)$/.test(key));
    return [...(isClass(value) ? [] : [name]), ...members.slice(0, 100).map((key) => `${name}.${key}`)];
  });
}

const functionNames = () => allNames().filter((name) => isCode(get(name)) && !isClass(get(name)));
const dataNames = () => allNames().filter((name) => !isCode(get(name)) && !isProxy(get(name)));

function describe(wanted) {
  const originals = new Map(loaded.files.toReversed().flatMap(({ source, tree }) => namedFunctions(tree).map(([name, node]) => [name, source.slice(node.start, node.end)])));
  const functions = [...new Set([...functionNames(), ...(wanted ? [wanted] : [])])].map((name) => {
    const [found] = callable(name);
    const nodes = parametersOf(found);
    const parameters = nodes
      .filter((node) => node.type !== "RestElement")
      .map((node) => ({ name: (node.left ?? node).name ?? "state", optional: node.type === "AssignmentPattern" }));
    return { name, source: originals.get(name.split(".").at(-1)) ?? `${found}`, parameters, open: nodes.length > parameters.length };
  });
  for (const name of dataNames()) {
    const value = get(name);
    const items = isObject(value) && (value instanceof Map ? [...value] : Object.entries(value));
    saved.push([name, value, items && items.length <= MAX_RESTORED && items]);
  }
  const data = Object.fromEntries(dataNames().map((name) => [name, encode(get(name))]));
  return { functions, data, variables: written(), source: loaded.files.map(({ source }) => source).join("\n") };
}

/** Undoes what a wrong guess did to the file's flags and caches. */
function restore() {
  for (const [name, value, items] of saved) {
    if (!isObject(value)) attempt(() => set(name, value));
    if (!items) continue;
    if (value instanceof Map) {
      value.clear();
      for (const [key, item] of items) value.set(key, item);
    } else if (!Object.isFrozen(value)) {
      if (Array.isArray(value)) value.length = items.length;
      else for (const key of Object.keys(value)) attempt(() => delete value[key]);
      attempt(() => Object.assign(value, Object.fromEntries(items)));
    }
  }
}

module.exports = { adopt, callable, dataNames, describe, expose, get, restore, set };
