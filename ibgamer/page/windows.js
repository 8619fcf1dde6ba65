// The windows that share this clock: the top one, and the frames of its origin.

import { Failure } from "./failure.js";

let adopted = [];
const kept = new WeakMap();

/** Games give their own classes names such as Event, so the browser's are kept before any script runs. */
export function keepBuiltIns(win) {
  const { Promise, Event, KeyboardEvent, MouseEvent, PointerEvent } = win;
  kept.set(win, { Promise, Event, KeyboardEvent, MouseEvent, PointerEvent });
}

export const builtIns = (win) => kept.get(win) ?? kept.get(globalThis);

export function adoptWindow(win) {
  adopted = [...windows().filter((other) => other !== win), win];
}

export const windows = () => adopted.filter((win) => !win.closed);

/** The window that the game's expressions run in, and that has the keyboard. `frame` is a CSS selector, or null. */
export function gameWindow(frame) {
  if (!frame) return window;
  const found = document.querySelector(frame)?.contentDocument?.defaultView;
  if (!found) throw new Failure("definition", `frame: no iframe matches ${frame}`);
  return found;
}
