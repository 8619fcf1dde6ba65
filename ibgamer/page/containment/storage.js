// Keeps what a page stores from reaching the next episode. The host clears the rest: see browser/tab.py.

import { hideRealEvents, wrapAccessor } from "../natives.js";
import { clock } from "../time/clock.js";

/** The browser judges a cookie's `expires` by the real date. */
function withMaxAge(cookie) {
  const leftS = (date) => Math.round((Date.parse(date) - clock.epochMs - clock.now) / 1000);
  return String(cookie).replace(/;\s*expires=([^;]+)/i, (all, date) =>
    isNaN(leftS(date)) ? all : `; max-age=${leftS(date)}`,
  );
}

export function installStorage(win) {
  wrapAccessor(win.Document.prototype, "cookie", {
    set: (original) =>
      function (cookie) {
        original.call(this, withMaxAge(cookie));
      },
  });
  win.history.scrollRestoration = "manual";
  // A page that saves as it closes would write after the host has cleared its storage.
  hideRealEvents(win, ["beforeunload", "pagehide", "unload", "visibilitychange", "webkitvisibilitychange"]);
}

/** Clears what belongs to the tab, which the host cannot. */
export function clearTabStorage() {
  sessionStorage.clear();
  history.replaceState(null, "");
  window.name = "";
}
