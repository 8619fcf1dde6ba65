// What a page sees when its user turns to another window ("blur") or another tab ("hide"), and comes back.

import { native } from "../natives.js";
import { runCallback } from "../time/clock.js";
import { animationFrames } from "../time/timers.js";
import { builtIns } from "../windows/windows.js";
import { focused } from "./events.js";

const fire = (win, target, type, bubbles = false) =>
  runCallback(() => native.dispatch(target, new (builtIns(win).Event)(type, { bubbles })));

/** Lays `values` over the document's own, or takes them off. */
function overlay(doc, values, on) {
  for (const [name, value] of Object.entries(values))
    if (on) Object.defineProperty(doc, name, { value, configurable: true });
    else delete doc[name];
}

async function setBlurred(win, blurred) {
  const element = focused(win.document);
  const targets = element === win.document.body ? [win] : blurred ? [element, win] : [win, element];
  overlay(win.document, { hasFocus: () => false }, blurred);
  for (const target of targets) await fire(win, target, blurred ? "blur" : "focus");
}

function setHidden(win, hidden) {
  animationFrames.paused = hidden;
  overlay(win.document, { hidden: true, visibilityState: "hidden" }, hidden);
  return fire(win, win.document, "visibilitychange", true);
}

/** Each state is "blur", "hide", or null for a window that has the focus. */
export async function changeWindowFocus(win, from, to) {
  if (!from) await setBlurred(win, true);
  if (from === "hide" || to === "hide") await setHidden(win, to === "hide");
  if (!to) await setBlurred(win, false);
}
