// Takes a loaded page through the `start` steps of its game.yaml, or the `resume` steps between levels.

import { truthExpression } from "./expressions.js";
import { Failure } from "./failure.js";
import { habits } from "./habits.js";
import { PRESS_FRAMES } from "./hands.js";
import { FRAME_MS, runFrame } from "./time/clock.js";

const UNTIL_LIMIT_MS = 60000;

async function pass(frames) {
  for (let frame = 0; frame < frames && !habits.leavingFor; frame++) await runFrame();
}

async function waitUntil(key, source, getWindow) {
  const ready = truthExpression(key, source, getWindow);
  let failure = null;
  for (let ms = 0; ms < UNTIL_LIMIT_MS && !habits.leavingFor; ms += FRAME_MS) {
    try {
      if (ready()) return;
      failure = null;
    } catch (error) {
      failure = error; // What it reads may not exist until the game has booted.
    }
    await runFrame();
  }
  if (habits.leavingFor) return;
  throw failure ?? new Failure("definition", `${key}: still false after ${UNTIL_LIMIT_MS / 1000} s of game time`);
}

/** Runs the steps from index `first`. Returns the index to go on from, which is early if the page is leaving. */
export async function runSteps(key, steps, first, perform, getWindow) {
  let index = first;
  for (; index < steps.length && !habits.leavingFor; index++) {
    const step = steps[index];
    if (step.until) {
      await waitUntil(`${key}[${index}].until`, step.until, getWindow);
      if (habits.leavingFor) break;
    } else if (step.action) {
      perform(step.action, null, 0);
      await pass(PRESS_FRAMES + 1);
    } else {
      await pass(Math.round(step.wait / FRAME_MS));
    }
  }
  return index;
}
