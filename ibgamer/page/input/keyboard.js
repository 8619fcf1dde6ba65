// Synthetic key events, in the order and with the legacy fields of real ones, and what they do to buttons and links.

import { documentOf, focused, send } from "./events.js";

const BUTTONS = "button, summary";
const LINKS = "a[href], area[href]";
let spaceDownOn = null;

/** Whether a key would edit, move the focus or close something. The browser alone does those exactly. */
export function needsRealKey(doc, { key }) {
  const element = focused(doc);
  if (key === "Tab" || element.isContentEditable || /^(input|textarea|select)$/.test(element.localName)) return true;
  return key === "Escape" && Boolean(documentOf(element).querySelector("dialog:modal, :popover-open"));
}

const click = (element) => send(element, "PointerEvent", "click", { pointerId: -1 });

/** `key` is { key, code, keyCode, location, text, repeat }. */
export async function sendKey(doc, { text, ...key }, down) {
  const target = focused(doc);
  const allowed = await send(target, "KeyboardEvent", down ? "keydown" : "keyup", key);
  if (key.code === "Space") {
    const completesPress = !down && allowed && spaceDownOn === target;
    spaceDownOn = down && allowed && target.matches?.(BUTTONS) ? target : null;
    if (completesPress) await click(target);
  }
  if (!down || !allowed || !text) return;
  if (key.key === "Enter" && target === focused(doc) && target.matches?.(LINKS)) return click(target);
  const [typedOn, charCode] = [focused(doc), text.codePointAt(0)];
  const typed = await send(typedOn, "KeyboardEvent", "keypress", { ...key, keyCode: charCode, charCode });
  if (typed && key.key === "Enter" && typedOn.matches?.(BUTTONS)) await click(typedOn);
}
