// Finds an engine's objects, even in a closure or a bundle, by watching for a property that only they are given.

import { Failure } from "../failure.js";
import { native } from "../natives.js";
import { FRAME_MS, clock } from "../time/clock.js";

const TIMEOUT_MS = 2000;

const { defineProperty } = Reflect;
const ids = new native.WeakMap();
let lastId = 0;

/** Calls `hook` with each object of a window when it is first assigned `key`. The assignment works as ever. */
export function watchFor(win, key, hook) {
  defineProperty(win.Object.prototype, key, {
    configurable: true,
    set(value) {
      const plain = { value, writable: true, enumerable: true, configurable: true };
      if (Object(this) === this && defineProperty(this, key, plain)) hook(this);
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
  const fail = (cause, remedy) => new Failure("definition", `perception: ${cause}. ${remedy} canvas2d or pixels`);
  let firstFrame, everFound;
  const look = () => {
    const found = find();
    everFound ||= Boolean(found);
    firstFrame ??= clock.frame;
    if (!everFound && (clock.frame - firstFrame) * FRAME_MS >= TIMEOUT_MS) {
      const remedy = "Set `frame` if it is in an iframe, wait for it in `start`, or choose";
      throw fail(`no ${name} game is running in the page`, remedy);
    }
    try {
      return see(found);
    } catch (error) {
      throw fail(`this version of the engine could not be read (${error})`, "Choose");
    }
  };
  return Object.assign(look, { isRunning: () => Boolean(find()) });
}
