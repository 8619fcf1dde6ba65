// What pages do that would stop an episode, or outlive it: dialogs, popups, leaving, and last words.

import { native } from "./natives.js";

const MAX_ERRORS = 10;
const MAX_ERROR_LENGTH = 300;

/** `leavingFor` is the address that the page tried to go to. The host decides whether it does. */
export const habits = { leavingFor: null, errors: [] };

function noteError(message) {
  const text = String(message).slice(0, MAX_ERROR_LENGTH);
  if (habits.errors.length < MAX_ERRORS && !habits.errors.includes(text)) habits.errors.push(text);
}

function stayOnPage(event) {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  if (event.downloadRequest === null) habits.leavingFor ??= event.destination.url;
}

export function installHabits(win) {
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
  native.listen(win, "error", (event) => noteError(event.message));
  if (win === window) native.listen(win.navigation, "navigate", stayOnPage);
}

/** Forgets what belongs to the tab, which the host cannot clear. */
export function forget() {
  sessionStorage.clear();
  history.replaceState(null, "");
  window.name = "";
}
