// Timers, animation frames and idle callbacks, on game time.

import { native } from "../natives.js";
import { goneTest } from "../windows/windows.js";
import { FRAME_MS, clock, readClock, schedule, stages, unschedule } from "./clock.js";

const FREE_NESTING = 6;
const NESTED_MIN_MS = 4;

const timers = new native.Map();
let lastId = 0;
let nesting = 0;

function startTimer(isGone, run, delay, repeats) {
  const id = ++lastId;
  const askedMs = Math.max(repeats ? 1 : 0, delay | 0);
  const arm = (from, level) => {
    const delayMs = level > FREE_NESTING ? Math.max(askedMs, NESTED_MIN_MS) : askedMs;
    const due = Math.max(from + delayMs, clock.now);
    const fire = () => {
      if (repeats && !isGone()) arm(due, level + 1);
      else timers.delete(id);
      nesting = level;
      if (!isGone()) run();
    };
    timers.set(id, schedule(due, fire));
  };
  arm(clock.now, nesting + 1);
  return id;
}

function stopTimer(id) {
  unschedule(timers.get(id | 0));
  timers.delete(id | 0);
}

/** Callbacks that run once, in the next frame's `stage`. One may cancel another that waits in the same frame. */
function frameQueue(stage, state = {}) {
  const waiting = new native.Map();
  stage.push(() => {
    nesting = 0;
    if (state.paused) return null;
    const due = [];
    // The top window goes first, whichever of the two loaded and asked first.
    let own = 0;
    for (const [id, { win, callback }] of waiting)
      due.splice(win === globalThis ? own++ : due.length, 0, () => waiting.delete(id) && callback());
    return due;
  });
  return {
    add(win, callback) {
      waiting.set(++lastId, { win, callback });
      return lastId;
    },
    cancel: (id) => void waiting.delete(id),
  };
}

/** A hidden tab gets no animation frames. */
export const animationFrames = { paused: false };

const frames = frameQueue(stages.draw, animationFrames);
const idles = frameQueue(stages.idle);

function idleDeadline() {
  const end = clock.now + FRAME_MS;
  return { didTimeout: false, timeRemaining: () => Math.max(0, end - readClock()) };
}

const PRIORITY_MS = { "user-blocking": 0.1, "user-visible": 0.2, background: 0.3 };

function installScheduler(win, isGone) {
  const { AbortController, DOMException, Promise } = win;
  win.AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    startTimer(isGone, () => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay, false);
    return controller.signal;
  };
  if (!win.Scheduler) return;
  const postTask = (callback, { delay = 0, signal, priority = signal?.priority ?? "user-visible" } = {}) =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(signal.reason);
      const task = schedule(clock.now + delay + PRIORITY_MS[priority], () => resolve((async () => callback())()));
      if (signal) native.listen(signal, "abort", () => (unschedule(task), reject(signal.reason)));
    });
  Object.assign(win.Scheduler.prototype, { postTask, yield: () => postTask(() => {}) });
}

export function installTimers(win) {
  const isGone = goneTest(win);
  installScheduler(win, isGone);
  const evaluate = win.eval;
  const timer =
    (repeats) =>
    (handler, delay, ...args) => {
      const run = typeof handler === "function" ? () => handler.apply(win, args) : () => evaluate(String(handler));
      return startTimer(isGone, run, delay, repeats);
    };
  win.setTimeout = timer(false);
  win.setInterval = timer(true);
  win.clearTimeout = win.clearInterval = stopTimer;

  const origin = clock.now;
  win.requestAnimationFrame = win.webkitRequestAnimationFrame = (callback) =>
    frames.add(win, () => isGone() || callback(clock.frame * FRAME_MS - origin));
  win.cancelAnimationFrame = win.webkitCancelAnimationFrame = frames.cancel;
  if (!win.document) return;
  win.requestIdleCallback = (callback) => idles.add(win, () => isGone() || callback(idleDeadline()));
  win.cancelIdleCallback = idles.cancel;
}
