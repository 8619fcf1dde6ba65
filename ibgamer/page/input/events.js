// Synthetic key and mouse events, in the order and with the legacy fields of real ones.

import { native } from "../natives.js";
import { builtIns } from "../windows/windows.js";

const MODIFIERS = { Shift: "shiftKey", Control: "ctrlKey", Alt: "altKey", Meta: "metaKey" };
const modifiers = {};
const mouse = { x: 0, y: 0, buttons: 0, over: null, pressedOn: null };

function send(target, kind, type, init) {
  const view = target.ownerDocument.defaultView;
  const event = new (builtIns(view)[kind])(type, {
    bubbles: true,
    cancelable: true,
    composed: true,
    view,
    ...modifiers,
    ...init,
  });
  return native.dispatch(target, event);
}

function focused(doc) {
  const element = doc.activeElement ?? doc.documentElement;
  return element.contentDocument ? focused(element.contentDocument) : element;
}

/** `key` is { key, code, keyCode, location, text }, as the host resolved it. */
export function sendKey(win, { text, ...key }, down) {
  if (key.key in MODIFIERS) modifiers[MODIFIERS[key.key]] = down;
  const allowed = send(focused(win.document), "KeyboardEvent", down ? "keydown" : "keyup", key);
  if (!down || !allowed || !text) return;
  const charCode = text.charCodeAt(0);
  send(focused(win.document), "KeyboardEvent", "keypress", { ...key, keyCode: charCode, charCode });
}

/** The element at a point, looking into frames, with the point in that element's own viewport. */
function hit(doc, clientX, clientY) {
  const target = doc.elementFromPoint(clientX, clientY) ?? doc.documentElement;
  if (!target.contentDocument) return { target, clientX, clientY };
  const box = target.getBoundingClientRect();
  const scale = target.offsetWidth / box.width;
  const inside = (point, edge, border) => (point - edge) * scale - border;
  const [x, y] = [inside(clientX, box.left, target.clientLeft), inside(clientY, box.top, target.clientTop)];
  return hit(target.contentDocument, x, y);
}

function sendPair(moment, init, place = hit(document, mouse.x, mouse.y)) {
  const { target, ...point } = place;
  const common = { ...point, screenX: mouse.x, screenY: mouse.y, buttons: mouse.buttons, ...init };
  const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, pressure: mouse.buttons / 2 };
  const button = moment === "down" || moment === "up" ? 0 : -1;
  send(target, "PointerEvent", `pointer${moment}`, { ...common, ...pointer, button });
  return { target, common, allowed: send(target, "MouseEvent", `mouse${moment}`, common) };
}

/** Moves the mouse to a point of the top viewport, in CSS pixels. */
export function sendMove(x, y) {
  const movement = { movementX: x - mouse.x, movementY: y - mouse.y };
  Object.assign(mouse, { x, y });
  const place = hit(document, x, y);
  if (place.target !== mouse.over) {
    if (mouse.over?.isConnected) {
      sendPair("out", { relatedTarget: place.target }, { ...place, target: mouse.over });
      sendPair("leave", { bubbles: false }, { ...place, target: mouse.over });
    }
    sendPair("over", {}, place);
    sendPair("enter", { bubbles: false }, place);
    mouse.over = place.target;
  }
  sendPair("move", movement, place);
}

export function sendButton(down) {
  mouse.buttons = down ? 1 : 0;
  const { target, common, allowed } = sendPair(down ? "down" : "up", { detail: 1 });
  if (down) {
    mouse.pressedOn = target;
    if (!allowed) return;
    target.ownerDocument.defaultView.frameElement?.focus({ preventScroll: true });
    target.closest("[tabindex], a[href], button, input, select, textarea")?.focus({ preventScroll: true });
    return;
  }
  let clicked = target;
  while (clicked && !clicked.contains(mouse.pressedOn)) clicked = clicked.parentElement;
  if (clicked) send(clicked, "PointerEvent", "click", { ...common, pointerId: 1, pointerType: "mouse" });
}
