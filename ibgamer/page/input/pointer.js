// What the mouse and a finger have in common: pointer events, capture, and entering and leaving elements.

import { wrap } from "../natives.js";
import { ancestry, documentOf, hit, send, seenBy } from "./events.js";

const QUIET = { bubbles: false, cancelable: false, composed: false };
const pointers = [];

/** Sends `out`, `leave`, `over` and `enter` of one `kind`, "pointer" or "mouse". Gives the nodes now entered. */
export async function cross(kind, entered, target, init) {
  if (target && entered[0] === target) return entered;
  const Kind = kind === "mouse" ? "MouseEvent" : "PointerEvent";
  const [before, now] = [entered.filter((node) => node.isConnected), ancestry(target)];
  const related = (node, other) => ({ relatedTarget: other && documentOf(node) === documentOf(other) ? other : null });
  const [from] = before;
  if (from && from === entered[0]) await send(from, Kind, `${kind}out`, { ...init, ...related(from, target) });
  for (const node of before.filter((node) => !now.includes(node)))
    await send(node, Kind, `${kind}leave`, { ...init, ...related(node, target), ...QUIET });
  if (target) await send(target, Kind, `${kind}over`, { ...init, ...related(target, from) });
  for (const node of now.filter((node) => !before.includes(node)).reverse())
    await send(node, Kind, `${kind}enter`, { ...init, ...related(node, from), ...QUIET });
  return now;
}

/** `x` and `y` are in this window's viewport. `wanted` is the element that will capture the next event. */
export function makePointer(pointerId, pointerType) {
  const pointer = {
    ...{ pointerId, x: 0, y: 0, buttons: 0, wanted: null, captor: null, entered: [] },

    /** Where events go now, and the fields that each has. With `forced`, they go to that element. */
    locate(forced = pointer.captor) {
      const { x, y, buttons } = pointer;
      const { target, ...point } = forced?.isConnected ? seenBy(forced, x, y) : hit(document, x, y);
      return { target, init: { ...point, screenX: x, screenY: y, buttons, button: -1 } };
    },
    fields: (init) => ({ ...init, pointerId, pointerType, isPrimary: true, pressure: pointer.buttons ? 0.5 : 0 }),
    send: (target, type, init) => send(target, "PointerEvent", type, pointer.fields(init)),
    async cross(target, init) {
      pointer.entered = await cross("pointer", pointer.entered, target, pointer.fields(init));
    },

    /** Carries out the last `setPointerCapture` or its release. `onCapture` runs before the captor is told. */
    async updateCapture(init, onCapture) {
      const { captor, wanted } = pointer;
      if (captor === wanted) return;
      pointer.captor = wanted;
      const fields = { ...init, cancelable: false };
      if (captor) await pointer.send(captor.isConnected ? captor : documentOf(captor), "lostpointercapture", fields);
      if (!wanted?.isConnected) return;
      await onCapture?.();
      await pointer.send(wanted, "gotpointercapture", fields);
    },
  };
  pointers.push(pointer);
  return pointer;
}

/** The browser knows of no button that is down on our pointers, so it would refuse to capture them. */
export function installPointerCapture(win) {
  const methods = {
    setPointerCapture: (pointer, element) => void (pointer.wanted = element),
    releasePointerCapture: (pointer, element) => void (pointer.wanted === element && (pointer.wanted = null)),
    hasPointerCapture: (pointer, element) => pointer.wanted === element,
  };
  for (const [name, method] of Object.entries(methods)) {
    const ours = (original) =>
      function (id) {
        const pointer = pointers.find((it) => it.pointerId === id && (it.buttons || it.wanted));
        return pointer ? method(pointer, this) : original.call(this, id);
      };
    wrap(win.Element.prototype, name, ours);
  }
}
