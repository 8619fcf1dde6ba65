// The built-ins as they were before our shims, or the game, replaced them.

export const native = {
  eval: globalThis.eval,
  parse: JSON.parse,
  stringify: JSON.stringify,
  Promise,
  Map,
  Set,
  WeakMap,
  now: performance.now.bind(performance),
  setTimeout: setTimeout.bind(globalThis),
  clearTimeout: clearTimeout.bind(globalThis),
  requestAnimationFrame: globalThis.requestAnimationFrame?.bind(globalThis),
  reportError: reportError.bind(globalThis),
  createElement: globalThis.Document?.prototype.createElement.bind(document),
  listen: Function.prototype.call.bind(EventTarget.prototype.addEventListener),
  dispatch: Function.prototype.call.bind(EventTarget.prototype.dispatchEvent),
};

const stopIfReal = (event) => event.isTrusted && event.stopImmediatePropagation();

/** Keeps the browser's own events of these types from listeners that are added later. */
export function hideRealEvents(target, types) {
  for (const type of types) native.listen(target, type, stopIfReal, true);
}

/** Sends a copy of a real event that was kept from the page. The original would stay stopped. */
export const resend = (target, event) => native.dispatch(target, new event.constructor(event.type, event));

/** JSON.stringify, on a page that may have given arrays a toJSON, as Prototype.js and MooTools do. */
export function toJson(value) {
  const patch = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
  if (!patch) return native.stringify(value);
  delete Array.prototype.toJSON;
  try {
    return native.stringify(value);
  } finally {
    Object.defineProperty(Array.prototype, "toJSON", patch);
  }
}

/** Replaces a method with `make(original)`, if this browser has it. */
export function wrap(owner, name, make) {
  if (typeof owner?.[name] === "function") owner[name] = make(owner[name]);
}

/** Replaces a getter, a setter or both. Each maker is given the original. */
export function wrapAccessor(owner, name, { get, set }) {
  const original = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!original) return;
  Object.defineProperty(owner, name, {
    ...original,
    get: get ? get(original.get) : original.get,
    set: set ? set(original.set) : original.set,
  });
}

/** Makes each of these getters give a constant, if this browser has it. */
export function fixValues(owner, values) {
  for (const [name, value] of Object.entries(values)) wrapAccessor(owner, name, { get: () => () => value });
}
