// Where the focus goes on loading, after a click, and when its element is hidden.

import { stages } from "../time/clock.js";
import { ancestry, documentOf, focused } from "./events.js";

const FOCUSABLE = "[tabindex], [contenteditable], a[href], area[href], button, input, select, summary, textarea";

/** Focuses the nearest element around `target` that can have it, or else none. */
export function focusFrom(target) {
  const doc = documentOf(target);
  if (!doc.hasFocus()) doc.defaultView.focus();
  for (const element of ancestry(target)) {
    if (!element.matches?.(FOCUSABLE)) continue;
    element.focus({ preventScroll: true, focusVisible: false });
    if (element.getRootNode().activeElement === element) return;
  }
  if (doc.activeElement !== doc.body) doc.activeElement?.blur();
}

/** Chromium follows `autofocus` only on a real frame, which may come before the first key or after it. */
export function autofocus(doc) {
  if (doc.activeElement !== doc.body) return;
  for (const element of doc.querySelectorAll("[autofocus]")) {
    element.focus({ preventScroll: true });
    if (doc.activeElement === element) return;
  }
}

// Chromium takes the focus from a hidden or disabled element only on a real frame, such as a menu's Play button.
stages.close.push(() => {
  if (document.activeElement === document.body) return null;
  const element = focused(document);
  const isLost = element.disabled || element.checkVisibility?.({ visibilityProperty: true }) === false;
  return isLost && element !== documentOf(element).body && [() => element.blur()];
});
