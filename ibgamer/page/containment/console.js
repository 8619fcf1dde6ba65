// What a page reports: its uncaught errors are kept, and its log is dropped when nobody looks.

import { native } from "../natives.js";

const MAX_ERRORS = 20;
const MAX_ERROR_LENGTH = 300;
const MAX_STACK_LENGTH = 4000;
const LOGGERS = "log debug info warn error trace dir table group groupCollapsed groupEnd".split(" ");

const errors = new native.Map();

/** Each error once, in the order first thrown, as runtime/page_errors.py reads it. */
export const pageErrors = () => [...errors.values()];

/** A page may throw anything, even a value that cannot be read. */
function textOf(read, length) {
  try {
    return String(read() ?? "").slice(0, length);
  } catch {
    return "(a value that cannot be shown)";
  }
}

function noteError(readMessage, thrown, place = "") {
  const message = textOf(readMessage, MAX_ERROR_LENGTH).replaceAll("__ibgamerTrusted", "isTrusted");
  const stack = textOf(() => thrown?.stack, MAX_STACK_LENGTH);
  const key = `${message.replace(/-?\d[\d.]*/g, "0")} ${place || /^ +at .*/m.exec(stack)}`;
  if (errors.has(key)) errors.get(key).count++;
  else if (errors.size < MAX_ERRORS) errors.set(key, { message, stack, place, count: 1 });
}

export function installErrors(win) {
  native.listen(win, "error", (event) =>
    noteError(() => event.message, event.error, `${event.filename}:${event.lineno}:${event.colno}`),
  );
  native.listen(win, "unhandledrejection", ({ reason }) => noteError(() => `Uncaught (in promise) ${reason}`, reason));
}

/** Chromium keeps each message with its stack, and some games log on every frame. */
export function silenceConsole({ console }) {
  for (const name of LOGGERS) console[name] = () => {};
}
