// The windows that share this clock: the top one, and the frames of its origin.

import { Failure } from "./failure.js";

let adopted = [];

export function adoptWindow(win) {
  adopted = [...windows().filter((other) => other !== win), win];
}

export const windows = () => adopted.filter((win) => !win.closed);

/** The window that the game's expressions run in, and that has the keyboard. `frame` is a CSS selector, or null. */
export function gameWindow(frame) {
  if (!frame) return window;
  const found = document.querySelector(frame)?.contentDocument?.defaultView;
  if (!found) throw new Failure("definition", `frame: no iframe of the page's own origin matches ${frame}`);
  return found;
}
