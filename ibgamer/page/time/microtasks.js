// Promise jobs must drain after each of the game's callbacks, and only the browser can drain them. It does so after
// every listener of an event, so one message with many listeners gives many turns for the price of one task.

import { native } from "../natives.js";

const TURNS_PER_TASK = 512;
const TURNS_KEPT_FOR_A_FRAME = 128;
// The host takes a long silence for a hang, and the page can answer it only between tasks.
const LONGEST_TASK_MS = 250;

const { port1, port2 } = new MessageChannel();
const post = port2.postMessage.bind(port2);
let left = 0;
let taskBegan = 0;
let wake = null;
let wakeInNextTask = null;

for (let index = 0; index < TURNS_PER_TASK; index++) {
  port1.addEventListener("message", (event) => {
    if (index === 0) [wake, wakeInNextTask, taskBegan] = [wakeInNextTask, null, native.now()];
    left = TURNS_PER_TASK - 1 - index;
    const resume = wake;
    wake = null;
    if (resume) {
      resume();
    } else {
      left = 0;
      event.stopImmediatePropagation();
    }
  });
}
port1.start();

/** Resolves in a new task: the browser may render, and deliver its own events, before then. */
export function nextTask() {
  return new native.Promise((resolve) => {
    wakeInNextTask = resolve;
    post(null);
  });
}

/** Resolves once every promise job has run. Only one caller may wait at a time. */
export function drainMicrotasks() {
  return left > 0 ? new native.Promise((resolve) => (wake = resolve)) : nextTask();
}

/** Has the next frame begin in a new task. */
export function endTaskSoon() {
  taskBegan = -Infinity;
}

/** Whether a new task should begin now, between frames, so that the browser does not cut into the next one. */
export const needsNewTask = () => left < TURNS_KEPT_FOR_A_FRAME || native.now() - taskBegan > LONGEST_TASK_MS;
