// Keeps a page from leaving: it opens no popup, and only the host takes it to another address.

import { native, wrapAccessor } from "../natives.js";
import { clock, schedule } from "../time/clock.js";

/** `url` is the address that the page tried to go to. The host decides whether it does. */
export const leaving = { url: null, byLink: false };

let refreshUrl = null;

function stayOnPage(event) {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  const isRefresh = event.destination.url === refreshUrl && event.navigationType !== "push";
  if (event.downloadRequest !== null || isRefresh || leaving.url) return;
  leaving.url = event.destination.url;
  leaving.byLink = Boolean(event.sourceElement?.matches("a, area"));
}

function refusePopup(event) {
  if (event.target.closest?.("a[target=_blank], area[target=_blank]")) event.preventDefault();
}

/** A <meta> refresh waits for real time, so it is done again on game time. */
export function followRefresh() {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.content;
  const [, seconds, url] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content ?? "") ?? [];
  if (!url || !(seconds > 0)) return;
  refreshUrl = new URL(url, document.baseURI).href;
  schedule(clock.now + seconds * 1000, () => (leaving.url ??= refreshUrl));
}

export function installNavigation(win) {
  native.listen(win, "click", refusePopup);
  win.open = () => null;
  // A tab's first episode has a blank page behind it, and later ones have not.
  const earlier = win.history.length - 1;
  wrapAccessor(win.History.prototype, "length", {
    get: (length) =>
      function () {
        return length.call(this) - earlier;
      },
  });
  if (win === window && win.navigation) native.listen(win.navigation, "navigate", stayOnPage);
}
