// The synthetic mouse: its events, in the order and with the legacy fields of real ones, and what follows them.

import { clock, stages } from "../time/clock.js";
import { dragTo, drop, isDragging, prepareDrag } from "./drag_and_drop.js";
import { ancestry, send } from "./events.js";
import { focusFrom } from "./focus.js";
import { pointerLock } from "./gestures.js";
import { cross, makePointer } from "./pointer.js";
import { setPseudoClass } from "./pseudo_classes.js";

export const LEFT = 0;
export const RIGHT = 2;
// Looking under a resting mouse takes a layout, which would double the cost of some pages' frames.
const FRAMES_BETWEEN_LOOKS = 12;

export const mouse = makePointer(1, "mouse");
let entered = [];
let pressedOn = null;
/** A page that cancels `pointerdown` gets no mouse events until the button is up. */
let pointerOnly = false;

export const locateMouse = () => mouse.locate(pointerLock.element ?? mouse.captor);

/** The mouse's own boundary events, which a tap brings too. */
export async function hover(target, init) {
  setPseudoClass("hover", ancestry(target));
  entered = await cross("mouse", entered, target, init);
}

/** Brings capture and the boundary events up to date, and gives where the next event goes. */
export async function arrive(button = -1) {
  const fields = (init) => ({ ...init, button });
  const crossTo = async () => {
    const { target, init } = locateMouse();
    await mouse.cross(target, fields(init));
    await hover(target, fields(init));
    return { target, init: fields(init) };
  };
  if (mouse.captor !== mouse.wanted) await mouse.updateCapture(fields(locateMouse().init), crossTo);
  return crossTo();
}

stages.pending.push(() => {
  const rests = mouse.entered.length > 0 && clock.frame % FRAMES_BETWEEN_LOOKS === 0;
  return rests && !isDragging() && arrive();
});

/** Moves to a point of this window's viewport. Under pointer lock, only the movement is reported. */
export async function sendMove(x, y, movement) {
  if (!pointerLock.element) Object.assign(mouse, { x, y });
  if (isDragging()) return dragTo(mouse);
  const { target, init } = await arrive();
  await mouse.send(target, "pointermove", { ...init, ...movement });
  const held = mouse.buttons & 1 ? LEFT : -1; // For `which`.
  if (!pointerOnly) await send(target, "MouseEvent", "mousemove", { ...init, ...movement, button: held });
  await dragTo(mouse);
}

/** The nearest node around both, which is what a press on one and a release on the other clicks. */
const commonAncestor = (one, other) => ancestry(one).find((node) => ancestry(other).includes(node));

export function sendClick(pointer, target, type, init) {
  const { pointerId, pointerType } = pointer.fields();
  return send(target, "PointerEvent", type, { ...init, pointerId, pointerType });
}

/** `count` is 2 for the second press of a double click. */
export async function sendButton(button, down, count) {
  const others = mouse.buttons & ~(button === LEFT ? 1 : 2);
  mouse.buttons = others | (down ? (button === LEFT ? 1 : 2) : 0);
  if (!down && (await drop(mouse))) return setPseudoClass("active", []);
  const { target, init } = await arrive(button);
  const counted = { ...init, detail: count };
  if (button === LEFT) setPseudoClass("active", down ? ancestry(target) : []);
  const allowed = await mouse.send(target, others ? "pointermove" : down ? "pointerdown" : "pointerup", init);
  if (down && !others) pointerOnly = !allowed;
  const stillThere = mouse.entered.find((node) => node.isConnected) ?? target;
  const acts = !pointerOnly && (await send(stillThere, "MouseEvent", down ? "mousedown" : "mouseup", counted));

  if (down) {
    pressedOn = target;
    if (acts) focusFrom(stillThere);
    if (acts && button === LEFT && !pointerLock.element) prepareDrag(mouse, target);
    if (button === RIGHT && !pointerLock.element) await sendClick(mouse, locateMouse().target, "contextmenu", init);
    return;
  }
  const clicked = pressedOn?.isConnected && (mouse.captor ?? commonAncestor(target, pressedOn));
  pressedOn = null;
  if (!others) {
    [pointerOnly, mouse.wanted] = [false, null];
    await mouse.updateCapture(init);
  }
  if (clicked) await sendClick(mouse, clicked, button === LEFT ? "click" : "auxclick", counted);
  if (clicked && button === LEFT && count === 2) await send(clicked, "MouseEvent", "dblclick", counted);
  if (clicked && clicked === target) await arrive(button);
}
