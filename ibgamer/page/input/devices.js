// The keyboard, mouse and touch screen. Events are synthetic, which is quick. Where only the browser can do what should
// follow, as in a text field, the host sends real input at the same game time.

import { native } from "../natives.js";
import { clock } from "../time/clock.js";
import { focused, installShadowRoots, modifiers } from "./events.js";
import { escape, installGestures, noteGesture, pointerLock } from "./gestures.js";
import { needsRealKey, sendKey } from "./keyboard.js";
import { LEFT, arrive, locateMouse, mouse, sendButton, sendMove } from "./mouse.js";
import { installPointerCapture } from "./pointer.js";
import { allowRealStates, installPseudoClasses } from "./pseudo_classes.js";
import { moveFinger, pressFinger } from "./touch.js";
import { sendWheel } from "./wheel.js";
import { changeWindowFocus } from "./window_focus.js";

const INPUT = `keydown keypress keyup click auxclick dblclick contextmenu wheel mousedown mouseup mousemove mouseover
  mouseout mouseenter mouseleave pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave
  gotpointercapture lostpointercapture`;
export const MODIFIERS = { Alt: "altKey", Control: "ctrlKey", Meta: "metaKey", Shift: "shiftKey" };
const EDITABLE = "textarea, input:read-write, input[type=range]";
const DOUBLE_CLICK = { ms: 500, pixels: 4, most: 3 };
// The browser sends those that NO_CROSSINGS leaves out on real frames too.
const [ALL, NONE, NO_CROSSINGS] = [/./, /^$/, /^(?!.*(over|out|enter|leave|capture)$)/];

/** The types of real event that may reach the game now. */
let admitted = NONE;

export async function withRealInput(work, types = ALL) {
  admitted = types;
  await work();
  admitted = NONE;
}

/**
 * Real input that we did not ask for, such as a pointer that rests on the window, never reaches the game. `root` is a
 * window or a shadow root, since crossings inside one of those never get to the window.
 */
function hideRealInput(root) {
  const hide = (event) => event.isTrusted && !admitted.test(event.type) && event.stopImmediatePropagation();
  for (const type of INPUT.split(/\s+/)) native.listen(root, type, hide, true);
}

export function installInput(win, hidesRealInput) {
  const hide = (root) => hidesRealInput && hideRealInput(root);
  installShadowRoots(win, hide);
  for (const install of [installPointerCapture, installPseudoClasses, installGestures]) install(win);
  hide(win);
}

/** What a key is while the present modifiers are down. */
function modified({ shifted, ...key }) {
  if (modifiers.shiftKey && shifted) Object.assign(key, { key: shifted, text: shifted });
  return modifiers.ctrlKey || modifiers.altKey || modifiers.metaKey ? { ...key, text: "" } : key;
}

/**
 * Points are in CSS pixels of the top viewport, where `getBox` places this window. `ask` takes a request to
 * browser/inputs.py. Each method resolves when the page has handled its events.
 */
export function makeDevices({ input, touch, viewport }, getWindow, getBox, ask) {
  const alwaysReal = input === "trusted";
  const keysDown = new native.Map();
  let point = null;
  let lastPress = { ms: -Infinity };
  /** The field that the left button is down in. */
  let editing = null;

  function sendReal(types, ...request) {
    if (alwaysReal) allowRealStates(getWindow());
    if (!getWindow().document.hasFocus()) getWindow().focus();
    return withRealInput(() => ask([...request, modifiers]), types);
  }
  const isMouseReal = () => (alwaysReal || editing) && !pointerLock.element;
  const sendRealMouse = (...request) => sendReal(alwaysReal ? ALL : NO_CROSSINGS, ...request);

  async function moveTo(x, y) {
    const movement = { movementX: x - (point?.[0] ?? x), movementY: y - (point?.[1] ?? y) };
    if (point && !movement.movementX && !movement.movementY) return;
    point = [x, y];
    const { left, top, scale } = getBox();
    const own = { x: (x - left) * scale, y: (y - top) * scale };
    if (!touch && !isMouseReal()) return sendMove(own.x, own.y, movement);
    Object.assign(mouse, own);
    if (touch) return moveFinger(own.x, own.y);
    if (editing && editing.type !== "range") await arrive(); // A slider captures the pointer.
    return sendRealMouse("move", x, y);
  }

  /** A mouse that has not moved yet is in the middle. */
  const ensurePlaced = () => point ?? moveTo(viewport[0] >> 1, viewport[1] >> 1);

  function countPress(button) {
    const near = lastPress.point?.every((was, axis) => Math.abs(was - point[axis]) <= DOUBLE_CLICK.pixels);
    const again = near && lastPress.button === button && clock.now - lastPress.ms <= DOUBLE_CLICK.ms;
    lastPress = { button, point, ms: clock.now, count: again ? Math.min(lastPress.count + 1, DOUBLE_CLICK.most) : 1 };
  }

  return {
    moveTo,
    async moveBy(movementX, movementY) {
      await ensurePlaced();
      if (pointerLock.element) return sendMove(mouse.x, mouse.y, { movementX, movementY });
      const within = (pixel, axis) => Math.max(0, Math.min(Math.round(point[axis] + pixel), viewport[axis] - 1));
      return moveTo(within(movementX, 0), within(movementY, 1));
    },
    async wheel(pixels) {
      await ensurePlaced();
      return sendWheel(pixels);
    },
    async button(button, down) {
      if (down) countPress(button);
      if (down || touch) noteGesture();
      if (touch && button === LEFT) return pressFinger(down, lastPress.count);
      if (down && button === LEFT && !mouse.buttons && !alwaysReal) {
        const { target } = locateMouse();
        editing = target.isContentEditable || target.matches?.(EDITABLE) ? target : null;
      }
      if (!isMouseReal()) return sendButton(button, down, lastPress.count);
      await sendRealMouse("button", button, down, ...point, lastPress.count);
      if (!editing || down || button !== LEFT) return;
      editing = null;
      await sendReal(NONE, "move", -1, -1); // Or the field would keep the browser's own :hover.
      await arrive();
    },
    async key(given, down) {
      const doc = getWindow().document;
      const repeat = down && keysDown.has(given.code);
      if (given.key in MODIFIERS) modifiers[MODIFIERS[given.key]] = down;
      else if (down && given.key !== "Escape") noteGesture();
      if (down && !repeat) keysDown.set(given.code, { swallowed: given.key === "Escape" && escape() });
      const state = keysDown.get(given.code);
      if (!down) keysDown.delete(given.code);
      if (state.swallowed) return;
      const key = { ...modified(given), repeat };
      if (down) state.real = alwaysReal || needsRealKey(doc, key);
      return state.real ? sendReal(ALL, "key", key, down) : sendKey(doc, key, down);
    },
    /** The page never hears that the keys which are down now have gone up. */
    focusWindow(from, to) {
      for (const state of keysDown.values()) state.swallowed = true;
      return changeWindowFocus(getWindow(), from, to);
    },
    /** Selects what the focused field holds, so that typing replaces it. */
    selectAll() {
      const field = focused(getWindow().document);
      if (field.isContentEditable) field.ownerDocument.getSelection().selectAllChildren(field);
      else field.select?.();
    },
  };
}
