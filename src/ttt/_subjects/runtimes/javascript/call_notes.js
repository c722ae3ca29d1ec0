// Notes a program's calls of its own functions. `_explaining/watching/notes.py` has the format.
// It goes at the top of each of the program's files. In a page it posts to ttt's server.
__ttt.startNotes ??= (place) => {
  const [MOST_CALLS, MOST_PARTS, DEEPEST] = [30, 60, 5];
  const STAND_IN = { opening: "standIn" };
  const getters = new Map();
  const identities = new Map();
  const counts = new Map();
  const open = new Set();
  const unsent = [];
  let isSearching = false; // some function has called itself

  /** Whether ttt has made the file for the notes. */
  function append(text) {
    if (typeof XMLHttpRequest === "undefined") {
      const files = process.getBuiltinModule?.("node:fs");
      return files?.existsSync(place) && !files.appendFileSync(place, text);
    }
    const request = new XMLHttpRequest();
    request.open("POST", place, false);
    request.send(text);
    return request.status === 200;
  }

  function write(note) {
    const flush = () => append(unsent.splice(0).join(""));
    unsent.push(`${JSON.stringify(note)}\n`);
    if (typeof XMLHttpRequest === "undefined") flush();
    else if (unsent.length === 1) queueMicrotask(flush);
  }

  function variable(name) {
    try {
      return getters.get(name)();
    } catch {
      return variable; // it is not declared yet
    }
  }

  const nameOf = (value) => [...getters.keys()].find((name) => variable(name) === value);

  function described(given, around = []) {
    const value = __ttt.peek(given);
    function container(opening, parts, closing) {
      if (!identities.has(value)) identities.set(value, identities.size + 1);
      const is_cut = parts.length > MOST_PARTS;
      const inside = ([label, step, part]) => [label, step, described(part, [...around, value])];
      const identity = identities.get(value);
      return { opening, parts: is_cut ? [] : parts.map(inside), closing, identity, is_cut };
    }
    const items = () => Array.from(value, (item, index) => ["", `[${index}]`, item]);
    const fields = (stepTo) =>
      Object.entries(value)
        .filter(([, part]) => typeof part !== "function")
        .map(([key, part]) => [`${JSON.stringify(key)}: `, stepTo(key), part]);
    const keyed = () => fields((key) => `[${JSON.stringify(key)}]`);

    if (typeof value === "string") {
      const mayBeABoard = value.length === 9 || value.length === 10;
      return mayBeABoard
        ? container("[", items(), '].join("")')
        : { opening: JSON.stringify(value) };
    }
    if (value == null || ["number", "boolean"].includes(typeof value))
      return { opening: `${value}` };
    if (typeof value !== "object" || around.includes(value) || around.length > DEEPEST)
      return STAND_IN;
    if (Array.isArray(value)) return container("[", items(), "]");
    if (value instanceof Set || value instanceof Map) {
      return container(`new ${value.constructor.name}([`, items(), "])");
    }
    if (value.constructor === Object || !value.constructor) {
      const name = Object.values(value).some((part) => typeof part === "function") && nameOf(value);
      if (name) return container(`Object.assign(engine.${name}, {`, keyed(), "})");
      return container("{", keyed(), "}");
    }
    const kind = nameOf(value.constructor);
    return kind
      ? container(
          `made(engine.${kind}, {`,
          fields((key) => `.${key}`),
          "})",
        )
      : STAND_IN;
  }

  function state(self, name, options) {
    const variables = [...getters.keys()].map((key) => [
      "engine",
      `.${key}`,
      described(variable(key)),
    ]);
    let owner = { opening: "engine" };
    if (typeof self === "function") owner = { opening: `engine.${nameOf(self)}` };
    else if (self?.[name] && self !== globalThis) owner = described(self);
    return {
      owner,
      arguments: options.map((option) => ["", "", described(option)]),
      variables: variables.filter(([, , value]) => value !== STAND_IN),
    };
  }

  function noted(number, name, self, options, body) {
    if (isSearching || counts.get(number) === MOST_CALLS) return body();
    if (open.has(number)) {
      isSearching = true;
      try {
        return body();
      } finally {
        isSearching = false;
      }
    }
    counts.set(number, (counts.get(number) ?? 0) + 1);
    const which = { function: number, count: counts.get(number) };
    write({ ...which, ...state(self, name, options) });
    open.add(number);
    try {
      const result = body();
      write({ ...which, ...state(self, name, options), result: described(result) });
      return result;
    } finally {
      open.delete(number);
    }
  }

  __ttt.expose = (accessors) => {
    for (const [name, [getter]] of Object.entries(accessors)) getters.set(name, getter);
  };
  __ttt.noted = append("") ? noted : (_number, _name, _self, _options, body) => body();
  __ttt.startNotes = () => {};
};
