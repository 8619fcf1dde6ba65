// Turns actions into keys and buttons going down and up, at their game times.

import { native } from "../natives.js";
import { FRAME_MS, clock, schedule, scheduleWait, unschedule } from "../time/clock.js";
import { MODIFIERS } from "./devices.js";
import { LEFT, RIGHT } from "./mouse.js";

const PRESS_FRAMES = 2;
const DRAG_MOVES = 6;
const KEY_REPEAT = { afterMs: 500, everyMs: 33 };
const LEFT_BUTTON = { code: "left button", button: LEFT };
const RIGHT_BUTTON = { code: "right button", button: RIGHT };
// Keeps a sum of frame lengths from falling just short of the frame that it should follow.
const ROUNDING_MS = 1e-6;

/** How many frames pass before all that an action pressed is up again. */
export const framesOf = (action) => PRESS_FRAMES + 1 + (action.drag ? DRAG_MOVES : 0);

/** Gives `perform(action, at, delayMs, onLanding)`, which works `devices` after the delay. */
export function makeInput(devices, [width, height]) {
  // Each change is a task of its own, as it is for real input.
  const send = (work) => scheduleWait(clock.now, work);
  const afterFrames = (frames, work) => schedule(clock.now + frames * FRAME_MS - ROUNDING_MS / 2, work);
  const switches = new native.Map();
  let held = [];
  let repeating = null;
  let dragging = false;
  let away = null;

  function switchOf(key) {
    if (!switches.has(key.code)) switches.set(key.code, { down: false, upInFrame: -1, release: null });
    return switches.get(key.code);
  }

  /** Only the last key to go down repeats. */
  function repeat(key, delayMs) {
    const task = scheduleWait(clock.now + delayMs, () => (repeat(key, KEY_REPEAT.everyMs), devices.key(key, true)));
    repeating = { code: key.code, task };
  }

  function set(key, down) {
    const state = switchOf(key);
    unschedule(state.release);
    if (state.down === down) return;
    state.down = down;
    if (!down) state.upInFrame = clock.frame;
    if ("button" in key) return send(() => devices.button(key.button, down));
    send(() => devices.key(key, down));
    if (key.key in MODIFIERS) return;
    if (down || repeating?.code === key.code) unschedule(repeating?.task);
    if (down) repeat(key, KEY_REPEAT.afterMs);
  }

  function press(key) {
    const state = switchOf(key);
    if (state.waiting) return;
    const pushFor = (frames) => {
      state.waiting = false;
      set(key, true);
      state.release = afterFrames(frames, () => set(key, false));
    };
    set(key, false);
    if (state.upInFrame !== clock.frame) return pushFor(PRESS_FRAMES);
    // A game that polls its keys once a frame must see this one up before it can see a new press.
    state.waiting = true;
    schedule(clock.now + FRAME_MS, () => pushFor(PRESS_FRAMES - 1));
  }

  function moveTo([x, y]) {
    const pixel = (fraction, size) => Math.min(Math.round(fraction * size), size - 1);
    send(() => devices.moveTo(pixel(x, width), pixel(y, height)));
  }

  function drag(from, to) {
    dragging = true;
    set(LEFT_BUTTON, false);
    moveTo(from);
    set(LEFT_BUTTON, true);
    for (let move = 1; move <= DRAG_MOVES; move++)
      afterFrames(move, () => moveTo(from.map((start, axis) => start + ((to[axis] - start) * move) / DRAG_MOVES)));
    afterFrames(DRAG_MOVES + 1, () => set(LEFT_BUTTON, false));
    afterFrames(DRAG_MOVES + 2, () => (dragging = false));
  }

  function focusWindow(to) {
    const from = away;
    away = to;
    if (from !== to) send(() => devices.focusWindow(from, to));
  }

  function perform(action, at) {
    focusWindow(action.window ?? null);
    // A drag runs to its end. Meanwhile only keys are sent.
    const { click, right_click: rightClick, pointer, move, move_by: moveBy, wheel } = dragging ? {} : action;
    const target = click ?? rightClick ?? pointer ?? move;
    const holding = pointer ? [...action.hold, LEFT_BUTTON] : action.hold;
    for (const key of held) if (!holding.some((other) => other.code === key.code)) set(key, false);
    held = holding;
    if (action.selectAll) schedule(clock.now, devices.selectAll);
    if (target) moveTo(at ?? target);
    for (const key of holding) set(key, true);
    for (const key of action.press) press(key);
    if (moveBy) send(() => devices.moveBy(...moveBy));
    if (click || rightClick) press(click ? LEFT_BUTTON : RIGHT_BUTTON);
    if (wheel) send(() => devices.wheel(wheel));
    if (action.drag && !dragging && !switchOf(LEFT_BUTTON).waiting) drag(action.drag[0], at ?? action.drag[1]);
  }

  return (action, at, delayMs, onLanding) =>
    schedule(clock.now + delayMs + ROUNDING_MS, () => {
      perform(action, at);
      onLanding?.();
    });
}
