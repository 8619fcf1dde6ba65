// Takes a loaded page through the `start` steps of its game.yaml, or the `resume` steps between levels.

import { truthExpression } from "./expressions.js";
import { Failure } from "../failure.js";
import { framesOf } from "../input/actions.js";
import { FRAME_MS } from "../time/clock.js";

const UNTIL_LIMIT_MS = 60000;

async function pass(frames, { runFrame, stopped }) {
  for (let frame = 0; frame < frames && !stopped(); frame++) await runFrame();
}

async function waitUntil(key, source, { getWindow, runFrame, stopped }) {
  const ready = truthExpression(key, source, getWindow);
  let failure = null;
  for (let ms = 0; ms < UNTIL_LIMIT_MS && !stopped(); ms += FRAME_MS) {
    try {
      if (ready()) return;
      failure = null;
    } catch (error) {
      failure = error; // What it reads may not exist until the game has booted.
    }
    await runFrame();
  }
  if (stopped()) return;
  throw failure ?? new Failure("definition", `${key}: still false after ${UNTIL_LIMIT_MS / 1000} s of game time`);
}

/**
 * Runs the steps from index `first`, on a `stage` of { perform, getWindow, runFrame, stopped }.
 * Returns the index to go on from, which is early if it was stopped.
 */
export async function runSteps(key, steps, first, stage) {
  let index = first;
  for (; index < steps.length && !stage.stopped(); index++) {
    const step = steps[index];
    if (step.until) {
      await waitUntil(`${key}[${index}].until`, step.until, stage);
      if (stage.stopped()) break;
    } else if (step.actions) {
      for (const action of step.actions) {
        if (stage.stopped()) break;
        stage.perform(action, null, 0);
        await pass(framesOf(action), stage);
      }
    } else {
      await pass(Math.round(step.wait / FRAME_MS), stage);
    }
  }
  return index;
}
