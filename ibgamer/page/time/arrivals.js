// Work off the thread takes no game time. The clock waits for all of it before a frame, and then hands the results
// to the game in the order asked for, whichever really finished first.

import { Failure } from "../failure.js";
import { native } from "../natives.js";
import { runCallback, stages } from "./clock.js";
import { nextTask } from "./turns.js";

const PATIENCE_MS = 25000;
// A page that asks again as soon as it is answered must not hold the clock for good.
const ROUNDS_PER_FRAME = 50;

let expected = [];
let onArrival = () => {};

/** Announces work. Call the result when it is done, with the callbacks that tell the game. */
export function expect(what) {
  const entry = { what, callbacks: null };
  expected.push(entry);
  return (...callbacks) => {
    entry.callbacks ??= callbacks;
    onArrival();
  };
}

/** A promise that settles like `promise`, at the start of the next frame. */
export function held(win, what, promise) {
  const arrive = expect(what);
  return new win.Promise((resolve, reject) => {
    promise.then(
      (value) => arrive(() => resolve(value)),
      (error) => arrive(() => reject(error)),
    );
  });
}

function allArrived() {
  return new native.Promise((resolve, reject) => {
    const late = () => expected.find((entry) => !entry.callbacks);
    const giveUp = () => reject(new Failure("game", `waited ${PATIENCE_MS / 1000} s for ${late().what}`));
    const timer = native.setTimeout(giveUp, PATIENCE_MS);
    onArrival = () => {
      if (late()) return;
      native.clearTimeout(timer);
      resolve();
    };
    onArrival();
  });
}

export async function settle() {
  for (let round = 0; round < ROUNDS_PER_FRAME && expected.length > 0; round++) {
    await allArrived();
    await nextTask();
    const arrived = expected;
    expected = [];
    for (const entry of arrived) {
      if (!entry.callbacks) expected.push(entry);
      else for (const callback of entry.callbacks) await runCallback(callback);
    }
  }
}

stages.arrivals.push(() => expected.length > 0 && settle());
