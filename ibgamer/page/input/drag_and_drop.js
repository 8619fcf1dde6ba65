// HTML drag and drop, which takes the mouse over when it pulls at a `draggable` element.

import { builtIns } from "../windows/windows.js";
import { ancestry, documentOf, send } from "./events.js";

const THRESHOLD_PIXELS = 4;

let pressed = null;
let drag = null;

export const isDragging = () => drag !== null;

export function prepareDrag({ x, y }, target) {
  // Images and links are draggable too, but a page that does not say so expects no drag.
  const source = ancestry(target).find((node) => node.getAttribute?.("draggable") === "true");
  pressed = source ? { source, x, y } : null;
}

function sendDrag(target, type, init, { dataTransfer } = drag) {
  return send(target, "DragEvent", type, { ...init, button: 0, dataTransfer });
}

async function begin(mouse) {
  const { source } = pressed;
  pressed = null;
  const { init } = mouse.locate();
  const begun = { source, dataTransfer: new (builtIns(documentOf(source).defaultView).DataTransfer)(), over: null };
  if (!(await sendDrag(source, "dragstart", init, begun))) return;
  drag = begun;
  await mouse.send(source, "pointercancel", { ...init, cancelable: false });
  await mouse.cross(null, init);
}

/** Call after the mouse has moved. */
export async function dragTo(mouse) {
  if (pressed && Math.hypot(mouse.x - pressed.x, mouse.y - pressed.y) >= THRESHOLD_PIXELS) await begin(mouse);
  if (!drag) return;
  const { target, init } = mouse.locate(null);
  await sendDrag(drag.source, "drag", init);
  if (target !== drag.over) {
    await sendDrag(target, "dragenter", init);
    if (drag.over) await sendDrag(drag.over, "dragleave", init);
    drag.over = target;
  }
  drag.accepted = !(await sendDrag(target, "dragover", init));
}

/** Call when the button comes up. Gives whether that ended a drag. */
export async function drop(mouse) {
  pressed = null;
  if (!drag) return false;
  const { init } = mouse.locate(null);
  await sendDrag(drag.over, drag.accepted ? "drop" : "dragleave", init);
  await sendDrag(drag.source, "dragend", init);
  drag = mouse.wanted = null;
  return true;
}
