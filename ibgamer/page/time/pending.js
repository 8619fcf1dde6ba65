// Work off the thread takes no game time. The clock waits for all of it before a frame, and then hands the results
// to the game in the order asked for, whichever really finished first.

import { Failure } from "../failure.js";
import { native } from "../natives.js";
import { builtIns, goneTest } from "../windows/windows.js";
import { runCallback, stages } from "./clock.js";
import { nextTask } from "./microtasks.js";

const TIMEOUT_MS = 25000;
const CHECK_MS = 100;
// A page that asks again as soon as it is answered must not hold the clock for good.
const ROUNDS_PER_FRAME = 50;

let expected = [];
let onArrival = () => {};

/** Announces work. Call the result when it is done, with the callbacks that tell the game.
 * `isAbandoned` is asked now and then whether it never will be. */
export function expect(what, isAbandoned = () => false) {
  const entry = { what, isAbandoned, callbacks: null };
  expected.push(entry);
  return (...callbacks) => {
    entry.callbacks ??= callbacks;
    onArrival();
  };
}

/** A promise that settles like `promise`, at the start of the next frame. */
export function held(win, what, promise) {
  const arrive = expect(what, goneTest(win));
  return new (builtIns(win).Promise)((resolve, reject) => {
    promise.then(
      (value) => arrive(() => resolve(value)),
      (error) => arrive(() => reject(error)),
    );
  });
}

function allArrived() {
  return new native.Promise((resolve, reject) => {
    const late = () => expected.find((entry) => !entry.callbacks);
    // Counted, not timed: the page's own work, such as an IndexedDB listener's, can hold up an answer that has come.
    let checks = 0;
    const check = () => {
      if (++checks * CHECK_MS > TIMEOUT_MS)
        return reject(new Failure("game", `waited ${TIMEOUT_MS / 1000} s for ${late().what}`));
      timer = native.setTimeout(check, CHECK_MS);
      // Only at the second asking, since its last event may be on its way.
      for (const entry of expected) {
        if (entry.callbacks) continue;
        if (entry.doubted && entry.isAbandoned()) entry.callbacks = [];
        entry.doubted = entry.isAbandoned();
      }
      onArrival();
    };
    let timer = native.setTimeout(check, CHECK_MS);
    onArrival = () => {
      if (late()) return;
      native.clearTimeout(timer);
      resolve();
    };
    onArrival();
  });
}

export async function deliverPending() {
  for (let round = 0; round < ROUNDS_PER_FRAME && expected.length > 0; round++) {
    await allArrived();
    await nextTask();
    if (expected.some((entry) => !entry.callbacks)) continue;
    const arrived = expected;
    expected = [];
    for (const entry of arrived) for (const callback of entry.callbacks) await runCallback(callback);
  }
}

stages.pending.push(() => expected.length > 0 && deliverPending());
