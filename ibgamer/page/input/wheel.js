// The mouse's wheel: its event, and the scrolling that follows.

import { needsLegacyEvent } from "../listeners.js";
import { native } from "../natives.js";
import { ancestry, documentOf, send } from "./events.js";
import { locateMouse } from "./mouse.js";

const NOTCH = 120;

function scroller(node) {
  const doc = documentOf(node);
  const { getComputedStyle } = doc.defaultView;
  if (node !== doc)
    return node !== doc.scrollingElement && /auto|scroll/.test(getComputedStyle(node).overflowY) && node;
  const isFixed = [doc.documentElement, doc.body].some((root) => root && getComputedStyle(root).overflowY === "hidden");
  return !isFixed && doc.scrollingElement;
}

async function scroll(target, pixels) {
  for (const node of ancestry(target)) {
    const element = scroller(node);
    if (!element) continue;
    const before = element.scrollTop;
    element.scrollBy({ top: pixels, behavior: "instant" });
    if (element.scrollTop === before) continue;
    // The browser's own event would come on a real frame.
    const hide = (event) => event.isTrusted && event.stopImmediatePropagation();
    const shown = new AbortController();
    native.listen(documentOf(node).defaultView, "scroll", hide, { capture: true, signal: shown.signal });
    native.requestAnimationFrame(() => shown.abort());
    return send(node, "Event", "scroll", { bubbles: node === documentOf(node), cancelable: false, composed: false });
  }
}

/** Positive `pixels` scroll down. */
export async function sendWheel(pixels) {
  const { target, init } = locateMouse();
  const fields = { ...init, deltaY: pixels, wheelDeltaY: -NOTCH * Math.sign(pixels) };
  let allowed = await send(target, "WheelEvent", "wheel", fields);
  if (needsLegacyEvent(target, "wheel")) allowed = (await send(target, "WheelEvent", "mousewheel", fields)) && allowed;
  if (allowed) await scroll(target, pixels);
}
