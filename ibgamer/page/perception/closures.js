// The variables that a page keeps in closures and modules. The search starts from the callbacks that the page has given
// to the browser, and the host's debugger looks into each function: see browser/closures.py.

import { askHost } from "../calls.js";
import { native, wrap } from "../natives.js";
import { before } from "./hooks.js";

const KEPT_CALLBACKS = 40;
const MAX_ROUNDS = 5;
const FUNCTIONS_A_ROUND = 60;
const OBJECTS_A_ROUND = 1500;
const MAX_SCOPES = 40;
const TRIES_A_SCOPE = 3;
const HANDLERS = ["keydown", "keyup", "click", "mousedown", "mousemove", "pointerdown", "touchstart"];
const { getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf } = Object;
const sourceOf = Function.prototype.call.bind(Function.prototype.toString);

const callbacks = { requestAnimationFrame: [], setInterval: [], setTimeout: [], addEventListener: [] };
const builtIns = new native.WeakMap();

const exchange = {
  asked: [],
  answers: [],
  index: 0,
  call: (index) => (0, exchange.asked[(exchange.index = index)])(),
  answer: (value) => void (exchange.answers[exchange.index] = value),
};

async function ask(question, functions) {
  Object.assign(exchange, { asked: functions, answers: [], index: 0 });
  if (functions.length) await askHost(question, "closures");
  return exchange.answers;
}

export function installClosures(win) {
  builtIns.set(win.Object, new native.Set(getOwnPropertyNames(win)));
  Object.defineProperty(win, "__ibgamerClosures", { value: exchange });
  for (const [name, kept] of Object.entries(callbacks)) {
    const keep = before((first, second) => {
      const callback = typeof first === "function" ? first : second;
      if (Object(callback) === callback && !kept.includes(callback) && kept.push(callback) > KEPT_CALLBACKS)
        kept.shift();
    });
    wrap(name === "addEventListener" ? win.EventTarget.prototype : win, name, keep);
  }
}

/** The names that the page's scripts have added to its window. */
export const pageGlobals = (win) =>
  getOwnPropertyNames(win).filter((name) => !builtIns.get(win.Object).has(name) && !/^(__)?ibgamer/.test(name));

/** A property's value, without calling a getter. */
export function ownValue(object, key) {
  try {
    return getOwnPropertyDescriptor(object, key)?.value;
  } catch {
    return undefined; // A window of another origin.
  }
}

/** Whether an object may hold a game's state, and is not the browser's own. */
export function isPlain(object) {
  try {
    return !ArrayBuffer.isView(object) && !(Symbol.toStringTag in object && object[Symbol.toStringTag] !== "Module");
  } catch {
    return false;
  }
}

/** The next functions, each with a source not seen before, that are within reach of `search.queue`. */
function nextFunctions({ queue, seen, sources }) {
  const found = [];
  for (let count = 0; queue.length && found.length < FUNCTIONS_A_ROUND && count < OBJECTS_A_ROUND;) {
    const value = queue.shift();
    if (Object(value) !== value || seen.has(value)) continue;
    seen.add(value);
    count++;
    if (typeof value === "function") {
      const source = sourceOf(value);
      if (source.endsWith("[native code] }") && !String(ownValue(value, "name")).startsWith("bound ")) continue;
      if (source.endsWith("[native code] }") || !sources.has(source)) found.push(value);
      sources.add(source);
    } else if (isPlain(value)) {
      const keys = Array.isArray(value) ? [0, 1] : getOwnPropertyNames(value).slice(0, 100);
      queue.push(...keys.map((key) => ownValue(value, key)), getPrototypeOf(value));
    }
  }
  return found;
}

function addScope(search, values, fn) {
  const names = Object.keys(values);
  const isSame = (scope) =>
    scope.names.length === names.length && names.every((name) => Object.is(scope.values[name], values[name]));
  let scope = search.scopes.find(isSame);
  if (!scope && names.length && search.scopes.length < MAX_SCOPES) {
    search.scopes.push((scope = { names, values, functions: [], readers: new native.Map() }));
    search.queue.unshift(...Object.values(values));
  }
  if (fn && !/^(class\b|(async )?(function ?)?\*)/.test(sourceOf(fn))) scope?.functions.push(fn);
  return scope;
}

/** The object of a method that was given as a callback, as a scope of its own. */
function addThis(search, object) {
  if (Object(object) === object && isPlain(object))
    addScope(search, { this: object })?.readers.set("this", () => object);
}

function attempt(read) {
  try {
    return { value: read() };
  } catch {
    return null;
  }
}

/** The debugger's copy of a scope throws for a variable that has not been given a value. */
function valuesIn(copy) {
  const values = Object.create(null);
  for (const name of Object.keys(copy)) values[name] = attempt(() => copy[name])?.value;
  return values;
}

/** Gives each wanted name of these scopes a reader. A function's own variables hide some, so it may take several. */
async function addReaders(scopes, isWanted) {
  const lacking = (scope) => scope.names.filter((name) => !scope.readers.has(name) && isWanted(scope, name));
  for (const scope of scopes) scope.functions.sort((one, other) => sourceOf(one).length - sourceOf(other).length);
  for (let round = 0; round < TRIES_A_SCOPE; round++) {
    const open = scopes.filter((scope) => scope.functions[round] && lacking(scope).length);
    const functions = [...new native.Set(open.map((scope) => scope.functions[round]))];
    const evaluators = await ask("evaluators", functions);
    for (const scope of open) {
      const evaluate = evaluators[functions.indexOf(scope.functions[round])];
      for (const name of evaluate ? lacking(scope) : []) {
        const read = attempt(() => evaluate(`() => ${name}`))?.value;
        const now = read && attempt(read);
        if (now && Object.is(now.value, scope.values[name])) scope.readers.set(name, read);
      }
    }
  }
}

const holds = ({ values }, name, beside) =>
  name in values && beside.every((other) => other in (name === "this" ? values.this : values));

/** The first scope that has `name` and the names `beside` it. For "this", those are its properties. */
export const findScope = (scopes, [name, ...beside]) => scopes.find((scope) => holds(scope, name, beside));

/**
 * The page's `scopes`, each with its `names` and their `readers`, and the names of its top-level `let` and `const`.
 * With a list of `wanted` arguments of `findScope`, the search stops at those.
 */
export async function openClosures(win, wanted) {
  const holders = [win, win.document, ...Array.from(win.document.querySelectorAll("*")).slice(0, 200)];
  const given = [...Object.values(callbacks).flatMap((kept) => kept.toReversed())];
  given.push(...holders.flatMap((holder) => HANDLERS.map((type) => holder[`on${type}`]).filter(Boolean)));
  const queue = [...given, win.eval("() => 0"), ...pageGlobals(win).map((name) => ownValue(win, name))];
  const search = { queue, seen: new native.Set([win]), sources: new native.Set(), scopes: [] };
  const isDone = () => wanted?.every((each) => findScope(search.scopes, each));
  let lexical;
  for (let round = 0; round < MAX_ROUNDS && queue.length && !isDone(); round++) {
    const functions = nextFunctions(search);
    const [internals] = await ask("internals", functions);
    functions.forEach((fn, index) => {
      const [chain, target, self] = internals.slice(3 * index);
      if (target) (queue.unshift(target), addThis(search, self));
      for (const { description, object } of Array.from(chain ?? [])) {
        if (description === "Script" && !lexical) queue.push(...Object.values((lexical = valuesIn(object))));
        else if (/^(Closure|Module|Block)/.test(description)) addScope(search, valuesIn(object), fn);
      }
    });
    if (round > 0 || isDone()) continue;
    // An arrow function's `this` is not listed in its scopes.
    const isMethod = (fn) => given.includes(fn) && /^(async )?(\(.*?\)|[\w$]+) ?=>[^]*\bthis\b/.test(sourceOf(fn));
    for (const evaluate of await ask("evaluators", functions.filter(isMethod).slice(0, TRIES_A_SCOPE)))
      addThis(search, attempt(() => evaluate("this"))?.value);
  }
  const isWanted = (scope, name) =>
    wanted?.some((each) => each[0] === name && findScope(search.scopes, each) === scope);
  await addReaders(search.scopes, (scope, name) => isWanted(scope, name) ?? true);
  return { scopes: search.scopes, lexical: Object.keys(lexical ?? {}) };
}
