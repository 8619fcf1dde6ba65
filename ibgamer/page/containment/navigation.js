// What pages do that would stop an episode, or outlive it: dialogs, popups, leaving, and last words.

import { native, wrapAccessor } from "../natives.js";
import { clock, schedule } from "../time/clock.js";

const MAX_ERRORS = 10;
const MAX_ERROR_LENGTH = 300;
const LOGGERS = [
  "log",
  "debug",
  "info",
  "warn",
  "error",
  "trace",
  "dir",
  "table",
  "group",
  "groupCollapsed",
  "groupEnd",
];

/** `leavingFor` is the address that the page tried to go to. The host decides whether it does. */
export const habits = { leavingFor: null, errors: [] };

function noteError(message) {
  const text = String(message).slice(0, MAX_ERROR_LENGTH);
  if (habits.errors.length < MAX_ERRORS && !habits.errors.includes(text)) habits.errors.push(text);
}

let refreshUrl = null;

function stayOnPage(event) {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  const isRefresh = event.destination.url === refreshUrl && event.navigationType !== "push";
  if (event.downloadRequest === null && !isRefresh) habits.leavingFor ??= event.destination.url;
}

function refusePopup(event) {
  const link = event.target.closest?.("a[target=_blank], area[target=_blank]");
  if (link) event.preventDefault();
}

/** The browser judges a cookie's `expires` by the real date. */
function withMaxAge(cookie) {
  const leftS = (date) => Math.round((Date.parse(date) - clock.epochMs - clock.now) / 1000);
  return String(cookie).replace(/;\s*expires=([^;]+)/i, (all, date) =>
    isNaN(leftS(date)) ? all : `; max-age=${leftS(date)}`,
  );
}

/** A <meta> refresh waits for real time, so it is done again on game time. */
export function followRefresh() {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.content;
  const [, seconds, url] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content ?? "") ?? [];
  if (!url || !(seconds > 0)) return;
  refreshUrl = new URL(url, document.baseURI).href;
  schedule(clock.now + seconds * 1000, () => (habits.leavingFor ??= refreshUrl));
}

export function installHabits(win) {
  wrapAccessor(win.Document.prototype, "cookie", {
    set: (original) =>
      function (cookie) {
        original.call(this, withMaxAge(cookie));
      },
  });
  native.listen(win, "click", refusePopup);
  win.alert = win.print = () => {};
  win.confirm = () => true;
  win.prompt = (message, suggested) => String(suggested ?? "");
  win.open = () => null;
  win.history.scrollRestoration = "manual";
  delete win.Navigator.prototype.serviceWorker;

  // A page that saves as it closes would write after the host has cleared its storage.
  for (const type of ["beforeunload", "pagehide", "unload", "visibilitychange", "webkitvisibilitychange"]) {
    native.listen(win, type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }
  if (win === top) native.listen(win, "resize", (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  native.listen(win, "error", (event) => noteError(event.message));
  native.listen(win, "unhandledrejection", (event) => noteError(`Uncaught (in promise) ${event.reason}`));
  if (win === window && win.navigation) native.listen(win.navigation, "navigate", stayOnPage);
}

/** Chromium keeps each message with its stack, and some games log on every frame. */
export function silenceConsole({ console }) {
  for (const name of LOGGERS) console[name] = () => {};
}

/** Forgets what belongs to the tab, which the host cannot clear. */
export function forget() {
  sessionStorage.clear();
  history.replaceState(null, "");
  window.name = "";
}
