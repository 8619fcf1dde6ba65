// Turns actions into keys and buttons going down and up, at their game times.

import { native } from "../natives.js";
import { FRAME_MS, clock, schedule, scheduleWait, unschedule } from "../time/clock.js";

export const PRESS_FRAMES = 2;
const BUTTON = { code: "the mouse button" };
// Keeps a sum of frame lengths from falling just short of the frame that it should follow.
const ROUNDING_MS = 1e-6;

/** `device` has key(key, down), move(x, y) and button(down). If it `waits`, they return promises. */
export function makeInput(device, [width, height]) {
  const send = (work) => (device.waits ? scheduleWait : schedule)(clock.now, work);
  const switches = new native.Map();
  let held = [];
  let point = null;

  function switchOf(key) {
    if (!switches.has(key.code)) switches.set(key.code, { down: false, upInFrame: -1, release: null });
    return switches.get(key.code);
  }

  // Each change is a task of its own, as it is for real input.
  function set(key, down) {
    const state = switchOf(key);
    unschedule(state.release);
    if (state.down === down) return;
    state.down = down;
    if (!down) state.upInFrame = clock.frame;
    send(() => (key === BUTTON ? device.button(down) : device.key(key, down)));
  }

  function press(key) {
    const state = switchOf(key);
    if (state.waiting) return;
    const pushFor = (frames) => {
      state.waiting = false;
      set(key, true);
      state.release = schedule(clock.now + frames * FRAME_MS - ROUNDING_MS / 2, () => set(key, false));
    };
    set(key, false);
    if (state.upInFrame !== clock.frame) return pushFor(PRESS_FRAMES);
    // A game that polls its keys once a frame must see this one up before it can see a new press.
    state.waiting = true;
    schedule(clock.now + FRAME_MS, () => pushFor(PRESS_FRAMES - 1));
  }

  function moveTo([x, y]) {
    if (point?.[0] === x && point?.[1] === y) return;
    point = [x, y];
    const pixel = (fraction, size) => Math.min(Math.round(fraction * size), size - 1);
    send(() => device.move(pixel(x, width), pixel(y, height)));
  }

  function perform(action, at) {
    const target = action.click ?? action.pointer ?? action.move;
    const holding = action.pointer ? [...action.hold, BUTTON] : action.hold;
    for (const key of held) if (!holding.some((other) => other.code === key.code)) set(key, false);
    held = holding;
    if (target) moveTo(at ?? target);
    for (const key of holding) set(key, true);
    for (const key of action.click ? [...action.press, BUTTON] : action.press) press(key);
  }

  /** Performs `action` after `delayMs`, and then calls `onLanding`. */
  return (action, at, delayMs, onLanding) =>
    schedule(clock.now + delayMs + ROUNDING_MS, () => {
      perform(action, at);
      onLanding?.();
    });
}
