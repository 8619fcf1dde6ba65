// Game time. It moves only in runFrame, which runs what the browser would: tasks that are due, then the frame.

import { native } from "../natives.js";
import { nextTask, drainMicrotasks, needsNewTask } from "./microtasks.js";

export const FRAME_MS = 1000 / 60;

// A callback that reads the clock this often is waiting for it to move, so it then creeps forward.
const READS_BEFORE_CREEP = 10000;
const CREEP_MS = 0.01;

/** `epochMs` is the date at game time 0. */
export const clock = { now: 0, frame: 0, epochMs: 0 };

/**
 * What a frame does, in order. Each holds functions. Those of the first two return a promise if there is something to
 * wait for, and the others the game's callbacks to run, if any.
 * - `pending`: what has loaded arrives. The tasks that are due run next.
 * - `peers`: workers and frames of other origins run their frame.
 * - `animate`, `draw`: CSS and Web Animations move, and then requestAnimationFrame callbacks run.
 * - `idle`: idle callbacks, and observers of the new layout.
 * - `close`: our own last look, before the browser may render.
 */
export const stages = { pending: [], peers: [], animate: [], draw: [], idle: [], close: [] };

const tasks = []; // The one due last comes first.
let reads = 0;

/** The time, for a shim to give to the game. */
export function readClock() {
  if (++reads > READS_BEFORE_CREEP) clock.now += CREEP_MS;
  return clock.now;
}

/** Runs `callback` as a task at game time `due`. Tasks due at the same time run in the order scheduled. */
export function schedule(due, callback) {
  const task = { due, callback, waits: false };
  let index = tasks.length;
  for (; index > 0 && tasks[index - 1].due <= due; index--) tasks[index] = tasks[index - 1];
  tasks[index] = task;
  return task;
}

/** Like `schedule`, for work of our own that the clock waits for. */
export function scheduleWait(due, work) {
  return Object.assign(schedule(due, work), { waits: true });
}

export function unschedule(task) {
  const index = tasks.lastIndexOf(task);
  if (index >= 0) tasks.splice(index, 1);
}

/** Runs one of the game's callbacks as the browser does: an error is only reported, and promise jobs drain. */
export function runCallback(callback) {
  reads = 0;
  try {
    callback();
  } catch (error) {
    native.reportError(error);
  }
  return drainMicrotasks();
}

export async function runFrame() {
  if (needsNewTask()) await nextTask();
  for (const stage of stages.pending) {
    const arriving = stage();
    if (arriving) await arriving;
  }
  const end = ++clock.frame * FRAME_MS;
  while (tasks.length > 0 && tasks[tasks.length - 1].due <= end) {
    const task = tasks.pop();
    clock.now = Math.max(clock.now, task.due);
    await (task.waits ? task.callback() : runCallback(task.callback));
  }
  clock.now = Math.max(clock.now, end);
  for (const stage of stages.peers) {
    const following = stage();
    if (following) await following;
  }
  for (const group of [stages.animate, stages.draw, stages.idle, stages.close]) {
    for (const stage of group) {
      const callbacks = stage();
      if (callbacks) for (const callback of callbacks) await runCallback(callback);
    }
  }
}
