// Chromium gives an event to a listener for its legacy name, but only if the event is real. We send a second one.

import { native, wrap } from "./natives.js";

export const LEGACY_NAMES = {
  animationstart: "webkitAnimationStart",
  animationiteration: "webkitAnimationIteration",
  animationend: "webkitAnimationEnd",
  transitionend: "webkitTransitionEnd",
  wheel: "mousewheel",
};
const WATCHED = new Set(Object.entries(LEGACY_NAMES).flat());

const listened = new native.WeakMap();

/** Whether a node on the event's way listens for the legacy name alone. */
export function needsLegacyEvent(target, type) {
  const hears = (node, name) => listened.get(node)?.has(name) || node[`on${name}`];
  const wants = (node) => node && hears(node, LEGACY_NAMES[type]) && !hears(node, type);
  for (let node = target; node; node = node.parentNode ?? node.host) if (wants(node)) return true;
  return wants(target.ownerDocument?.defaultView);
}

/** `onListen(target, type)` runs before each listener is added. */
export function watchListeners(win, onListen) {
  const watching = (original) =>
    function (...args) {
      const target = this ?? win;
      onListen(target, args[0]);
      if (WATCHED.has(args[0])) listened.set(target, (listened.get(target) ?? new native.Set()).add(args[0]));
      return original.apply(target, args);
    };
  wrap(win.EventTarget.prototype, "addEventListener", watching);
}
