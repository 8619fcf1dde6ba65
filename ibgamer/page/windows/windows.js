// The windows that share this clock: the top one, and the frames of its origin.

import { Failure } from "../failure.js";

let known = [];
const kept = new WeakMap();

/** Games give their own classes names such as Event, so the browser's are kept before any script runs. */
export function keepBuiltIns(win) {
  const { Promise, Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent, DragEvent, DataTransfer } = win;
  const { TouchEvent, Touch } = win;
  const events = { Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent, DragEvent, TouchEvent };
  kept.set(win, { Promise, DataTransfer, Touch, ...events });
}

export const builtIns = (win) => kept.get(win) ?? kept.get(globalThis);

/** Gives a test of whether the page that `win` has now is gone. A frame's window stays open when it goes elsewhere. */
export function goneTest(win) {
  if (win === globalThis) return () => false;
  const realm = Object.getPrototypeOf(win);
  return () => win.closed || Object.getPrototypeOf(win) !== realm;
}

export function addWindow(win) {
  known = [...windows().filter((other) => other !== win), win];
}

// A window of another origin shows no prototype.
export const windows = () => known.filter((win) => win === globalThis || (!win.closed && Object.getPrototypeOf(win)));

/** The window that the game's expressions run in, and that has the keyboard. `frame` is a CSS selector, or null. */
export function gameWindow(frame) {
  if (!frame) return window;
  const found = document.querySelector(frame)?.contentDocument?.defaultView;
  if (!found) throw new Failure("definition", `frame: no iframe matches ${frame}`);
  return found;
}
