// What a page reports: its uncaught errors are kept, and its log is dropped when nobody looks.

import { native } from "../natives.js";

const MAX_ERRORS = 10;
const MAX_ERROR_LENGTH = 300;
const LOGGERS = "log debug info warn error trace dir table group groupCollapsed groupEnd".split(" ");

export const pageErrors = [];

function noteError(message) {
  const text = String(message).slice(0, MAX_ERROR_LENGTH);
  if (pageErrors.length < MAX_ERRORS && !pageErrors.includes(text)) pageErrors.push(text);
}

export function installErrors(win) {
  native.listen(win, "error", (event) => noteError(event.message));
  native.listen(win, "unhandledrejection", (event) => noteError(`Uncaught (in promise) ${event.reason}`));
}

/** Chromium keeps each message with its stack, and some games log on every frame. */
export function silenceConsole({ console }) {
  for (const name of LOGGERS) console[name] = () => {};
}
