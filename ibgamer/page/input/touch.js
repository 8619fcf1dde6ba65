// One finger on a touch screen: its pointer and touch events, and the mouse events that follow a tap.

import { builtIns } from "../windows/windows.js";
import { ancestry, documentOf, send } from "./events.js";
import { focusFrom } from "./focus.js";
import { LEFT, hover, sendClick } from "./mouse.js";
import { makePointer } from "./pointer.js";
import { setPseudoClass } from "./pseudo_classes.js";

// A finger that stays this near has not moved, to `touchmove` and to a tap.
const SLOP_PIXELS = 15;

const finger = makePointer(2, "touch");
let contact = null;

function sendTouch(type) {
  const { target } = contact;
  const view = documentOf(target).defaultView;
  const { init } = finger.locate(target);
  const page = { pageX: init.clientX + view.scrollX, pageY: init.clientY + view.scrollY };
  const changedTouches = [new (builtIns(view).Touch)({ identifier: 0, target, ...init, ...page, force: 1 })];
  const touches = type === "touchend" ? [] : changedTouches;
  return send(target, "TouchEvent", type, { touches, targetTouches: touches, changedTouches });
}

async function sendPointer(type, button) {
  const fields = { ...finger.locate().init, button };
  await finger.updateCapture(fields);
  const { target, init } = finger.locate();
  await finger.cross(target, { ...init, button });
  // A finger is captured by what it comes down on, unless the page releases it.
  if (type === "pointerdown") finger.wanted = target;
  return finger.send(target, type, { ...init, button });
}

async function tap({ x, y, pointerOnly }, count) {
  Object.assign(finger, { x, y });
  const { target, init } = finger.locate();
  const counted = { ...init, button: LEFT, detail: count };
  await hover(target, init);
  if (!pointerOnly) await send(target, "MouseEvent", "mousemove", init);
  if (!pointerOnly && (await send(target, "MouseEvent", "mousedown", { ...counted, buttons: 1 }))) focusFrom(target);
  if (!pointerOnly) await send(target, "MouseEvent", "mouseup", counted);
  await sendClick(finger, target, "click", counted);
  if (count === 2) await send(target, "MouseEvent", "dblclick", counted);
}

export async function moveFinger(x, y) {
  Object.assign(finger, { x, y });
  if (!contact) return;
  await sendPointer("pointermove", -1);
  contact.moved ||= Math.hypot(x - contact.x, y - contact.y) > SLOP_PIXELS;
  if ((contact.moved || !contact.taps) && !(await sendTouch("touchmove"))) contact.taps = false;
}

export async function pressFinger(down, count) {
  finger.buttons = down ? 1 : 0;
  if (down) {
    contact = { x: finger.x, y: finger.y, target: finger.locate().target, moved: false };
    setPseudoClass("active", ancestry(contact.target));
    contact.pointerOnly = !(await sendPointer("pointerdown", LEFT));
    contact.taps = await sendTouch("touchstart");
    return;
  }
  await sendPointer("pointerup", LEFT);
  const init = { ...finger.locate().init, button: LEFT };
  finger.wanted = null;
  await finger.updateCapture(init);
  await finger.cross(null, init);
  setPseudoClass("active", []);
  const ended = contact;
  const taps = (await sendTouch("touchend")) && ended.taps && !ended.moved;
  contact = null;
  if (taps) await tap(ended, count);
}
