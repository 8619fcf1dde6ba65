// What a page reports: its uncaught errors are kept, and its log is dropped when nobody looks.

import { native } from "../natives.js";
import { clock } from "../time/clock.js";
import { endTaskSoon } from "../time/microtasks.js";

const MAX_ERRORS = 20;
const MAX_ERROR_LENGTH = 300;
const MAX_STACK_LENGTH = 4000;
const LOGGERS = "log debug info warn error trace dir table group groupCollapsed groupEnd".split(" ");

const errors = new native.Map();

/** Each error once, in the order first thrown, as runtime/page_errors.py reads it. */
export const pageErrors = () => [...errors.values()].sort((one, other) => one.frame - other.frame);

/** A page may throw anything, even a value that cannot be read. */
function textOf(read, length) {
  try {
    return String(read() ?? "").slice(0, length);
  } catch {
    return "(a value that cannot be shown)";
  }
}

/**
 * The browser reports an unhandled rejection only between tasks, which last many frames. So a new error ends the task,
 * and the rejections that come then are put before it.
 */
function noteError(readMessage, thrown, place = "") {
  const message = textOf(readMessage, MAX_ERROR_LENGTH).replaceAll("__ibgamerTrusted", "isTrusted");
  const stack = textOf(() => thrown?.stack, MAX_STACK_LENGTH);
  const key = `${message.replace(/-?\d[\d.]*/g, "0")} ${place || /^ +at .*/m.exec(stack)}`;
  if (errors.has(key)) return void errors.get(key).count++;
  if (errors.size >= MAX_ERRORS) return;
  errors.set(key, { message, stack, place, count: 1, frame: Math.max(0, clock.frame - (place ? 0 : 0.5)) });
  endTaskSoon();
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
