// The keyboard and mouse that actions are sent through. The synthetic device is quick; the trusted one has the host send real input.

import { sendButton, sendKey, sendMove } from "./events.js";
import { native } from "../natives.js";

const INPUT = `keydown keypress keyup click dblclick contextmenu wheel mousedown mouseup mousemove mouseover mouseout
  mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave`.split(
  /\s+/,
);

let expected = false;

/** `getBox` gives the place of this window in the top viewport. */
export function syntheticDevice(getWindow, getBox) {
  const move = (x, y) => {
    const { left, top, scale } = getBox();
    sendMove((x - left) * scale, (y - top) * scale);
  };
  return { key: (key, down) => sendKey(getWindow(), key, down), move, button: sendButton };
}

/** `ask` takes a request to browser/inputs.py, and resolves when the page has handled it. */
export function trustedDevice(getWindow, ask) {
  const send = async (...request) => {
    if (!getWindow().document.hasFocus()) getWindow().focus();
    await withRealInput(() => ask(request));
  };
  return {
    key: (key, down) => send("key", key, down),
    move: (x, y) => send("move", x, y),
    button: (down) => send("button", down),
    waits: true,
  };
}

export async function withRealInput(work) {
  expected = true;
  await work();
  expected = false;
}

/** Real input that we did not ask for, such as a pointer that rests on the window, never reaches the game. */
export function hideRealInput(win) {
  const shield = (event) => event.isTrusted && !expected && event.stopImmediatePropagation();
  for (const type of INPUT) native.listen(win, type, shield, true);
}
