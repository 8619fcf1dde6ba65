// Timers, animation frames and idle callbacks, on game time.

import { native } from "../natives.js";
import { FRAME_MS, clock, readClock, schedule, stages, unschedule } from "./clock.js";

const FREE_NESTING = 6;
const NESTED_MIN_MS = 4;

const timers = new native.Map();
let lastId = 0;
let nesting = 0;

function startTimer(win, run, delay, repeats) {
  const id = ++lastId;
  const askedMs = Math.max(repeats ? 1 : 0, delay | 0);
  const arm = (from, level) => {
    const delayMs = level > FREE_NESTING ? Math.max(askedMs, NESTED_MIN_MS) : askedMs;
    const due = Math.max(from + delayMs, clock.now);
    const fire = () => {
      if (repeats && !win.closed) arm(due, level + 1);
      else timers.delete(id);
      nesting = level;
      if (!win.closed) run();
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
function frameQueue(stage) {
  const waiting = new native.Map();
  stage.push(() => {
    nesting = 0;
    const due = [];
    for (const [id, callback] of waiting) due.push(() => waiting.delete(id) && callback());
    return due;
  });
  return {
    add(callback) {
      waiting.set(++lastId, callback);
      return lastId;
    },
    cancel: (id) => void waiting.delete(id),
  };
}

const frames = frameQueue(stages.draw);
const idles = frameQueue(stages.idle);

function idleDeadline() {
  const end = clock.now + FRAME_MS;
  return { didTimeout: false, timeRemaining: () => Math.max(0, end - readClock()) };
}

export function installTimers(win) {
  const evaluate = win.eval;
  const timer =
    (repeats) =>
    (handler, delay, ...args) => {
      const run = typeof handler === "function" ? () => handler.apply(win, args) : () => evaluate(String(handler));
      return startTimer(win, run, delay, repeats);
    };
  win.setTimeout = timer(false);
  win.setInterval = timer(true);
  win.clearTimeout = win.clearInterval = stopTimer;

  const origin = clock.now;
  win.requestAnimationFrame = win.webkitRequestAnimationFrame = (callback) =>
    frames.add(() => win.closed || callback(clock.frame * FRAME_MS - origin));
  win.cancelAnimationFrame = win.webkitCancelAnimationFrame = frames.cancel;
  win.requestIdleCallback = (callback) => idles.add(() => win.closed || callback(idleDeadline()));
  win.cancelIdleCallback = idles.cancel;
}
