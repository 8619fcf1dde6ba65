// For the probe: how each number, flag and short string within reach of a page's globals and closures changes.
// Of getters, only `score` is called.

import { makeDigest } from "../episode/digest.js";
import { native } from "../natives.js";
import { findScope, isPlain, openClosures, ownValue, pageGlobals } from "./closures.js";

const MAX_DEPTH = 5;
const MAX_OBJECTS = 1200;
const MAX_VARIABLES = 6000;
const MAX_KEYS = 200;
const MAX_ITEMS = 3;
// A position or a speed goes up and down without end. What ends or scores a game does so only over many games.
const MAX_TURNS = 30;
const FIRST_GAME_LOOKS = 60;
const LOOKS_BETWEEN_SEARCHES = 25;
const NAME = /^[A-Za-z_$][\w$]*$/;
const ENGINES = ["Phaser", "PIXI", "THREE", "cc", "p2", "jQuery", "Modernizr"];

const isObject = (value) => Object(value) === value;
const plainValue = (value) =>
  typeof value === "boolean" || Number.isFinite(value) || (typeof value === "string" && value.length <= 24)
    ? value
    : null;

function attempt(read) {
  try {
    return read();
  } catch {
    return undefined; // Its script stopped before it was given a value, or a getter needs a game that has begun.
  }
}

/** The expression that reads a name of a scope, with as many other names as tell the scope from the rest. */
function closureSource(scopes, scope, name) {
  const namesOf = (each) => (name === "this" ? Object.keys(each.values.this) : each.names);
  const names = [name];
  for (let rival; (rival = scopes.find((it) => it !== scope && findScope([it], names)));) {
    const telling = namesOf(scope).find((other) => NAME.test(other) && !namesOf(rival).includes(other));
    if (!telling) break;
    names.push(telling);
  }
  return findScope(scopes, names) === scope && `ibgamer.variable(${names.map((it) => `"${it}"`).join(", ")})`;
}

async function rootsOf(win, closures) {
  const { scopes, lexical } = Object.assign(closures, await openClosures(win));
  const roots = lexical.map((name) => ({ source: name, name, read: attempt(() => win.eval(`() => ${name}`)) }));
  for (const scope of scopes)
    for (const [name, read] of scope.readers) roots.push({ source: closureSource(scopes, scope, name), name, read });
  return roots.filter(({ source, read }) => source && read);
}

/** Starts to watch a window's variables, and fills in its `closures`. Each `look` is one tick. */
export async function watchVariables(win, closures) {
  const [fixedRoots, nodes] = [await rootsOf(win, closures), new native.Map()];
  let looks = 0;

  function add(parent, key, name, read) {
    const path = parent ? `${parent.path}\n${key}` : key;
    if (!nodes.has(path) && nodes.size < MAX_VARIABLES)
      nodes.set(path, { path, name, parent, key, read, depth: parent ? parent.depth + 1 : 1, changes: [], turns: 0 });
    return nodes.get(path);
  }

  function read(node) {
    if (!node.parent) return attempt(node.read);
    const object = node.parent.value;
    return isObject(object) ? attempt(() => object[node.key]) : undefined;
  }

  function keysOf(object) {
    if (Array.isArray(object)) return ["length", ...(object.length <= MAX_ITEMS ? Object.keys(object) : [])];
    const keys = Object.keys(object).slice(0, MAX_KEYS);
    const fields = keys.filter((key) => NAME.test(key) && ownValue(object, key) !== undefined);
    return "score" in object && !fields.includes("score") ? [...fields, "score"] : fields;
  }

  function search() {
    const globals = pageGlobals(win).filter((name) => NAME.test(name) && !ENGINES.includes(name));
    const roots = [...globals.map((name) => ({ source: name, name, read: () => ownValue(win, name) })), ...fixedRoots];
    const queue = roots.map(({ source, name, read }) => add(null, source, name, read));
    const seen = new native.Set([win]);
    for (const node of queue) {
      const value = node && (node.value = read(node));
      if (!isObject(value) || seen.has(value) || seen.size > MAX_OBJECTS || node.depth >= MAX_DEPTH) continue;
      if (typeof value === "function" ? !Object.keys(value).length : !isPlain(value)) continue;
      seen.add(value);
      for (const key of attempt(() => keysOf(value)) ?? [])
        if (typeof ownValue(value, key) !== "function" || node.depth < 2) queue.push(add(node, key, key));
    }
  }

  function note(node) {
    const value = plainValue((node.value = read(node)));
    const last = node.changes.at(-1)?.[1] ?? null;
    if (value === last) return;
    node.changes.push([looks, value]);
    if (value > last !== node.rising) node.turns++;
    node.rising = value > last;
    node.isNoise = node.turns > MAX_TURNS && (looks < FIRST_GAME_LOOKS || Boolean(value % 1));
  }

  return {
    look() {
      if (looks % LOOKS_BETWEEN_SEARCHES === 0) search();
      for (const node of nodes.values()) if (node.turns <= MAX_TURNS) note(node);
      looks++;
    },
    /** For each path, with its parts on lines of their own: its last part, and its changes as [tick, value]. */
    changes: () =>
      [...nodes.values()]
        .filter((node) => node.changes.length > 0)
        .map(({ path, name, changes, isNoise }) => [path, name, isNoise ? null : changes]),
    checksum() {
      const digest = makeDigest();
      for (const node of nodes.values()) digest.addText(`${node.path}=${plainValue((node.value = read(node)))}`);
      return digest.value();
    },
  };
}
