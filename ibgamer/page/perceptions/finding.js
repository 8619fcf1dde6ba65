// Finds an engine's objects, even in a closure or a bundle, by watching for a property that only they are given.

import { Failure } from "../failure.js";
import { native } from "../natives.js";
import { FRAME_MS, clock } from "../time/clock.js";

const PATIENCE_MS = 2000;

const { defineProperty } = Object;
const ids = new native.WeakMap();
let lastId = 0;

/** Calls `hook` with each object of a window when it is first assigned `key`. The assignment works as ever. */
export function watchFor(win, key, hook) {
  defineProperty(win.Object.prototype, key, {
    configurable: true,
    set(value) {
      defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      hook(this);
    },
  });
}

/** Call this when an object is made: numbers given at first sight would depend on how often we look. */
export function idOf(object) {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object);
}

/** A list for each page. A frame's window outlives its page, but its built-ins do not. */
export function makeLists() {
  const lists = new native.WeakMap();
  return (win) => lists.get(win.Object) ?? lists.set(win.Object, []).get(win.Object);
}

/** A `see` that gives an empty scene while the engine starts, and fails if it never does. */
export function seeEngine(name, find, see) {
  let firstFrame, everFound;
  return () => {
    const found = find();
    everFound ||= Boolean(found);
    if (found) return see(found);
    firstFrame ??= clock.frame;
    if (everFound || (clock.frame - firstFrame) * FRAME_MS < PATIENCE_MS) return see(null);
    const remedy = "Set `frame` if it is in an iframe, wait for it in `start`, or choose canvas2d or pixels";
    throw new Failure("definition", `perception: no ${name} game is running in the page. ${remedy}`);
  };
}
