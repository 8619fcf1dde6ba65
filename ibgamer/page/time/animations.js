// CSS and Web Animations on game time. Each is stopped before a real frame can move it, and then moved by seeking.
// Chromium sends their events only on a real frame, so those are swallowed and we send our own.

import { LEGACY_NAMES, needsLegacyEvent, watchListeners } from "../listeners.js";
import { native, wrap, wrapAccessor } from "../natives.js";
import { windows } from "../windows/windows.js";
import { FRAME_MS, clock, stages } from "./clock.js";

const TYPES = `animationstart animationiteration animationend animationcancel transitionrun transitionstart
  transitionend transitioncancel`.split(/\s+/);
const ROUNDING_MS = 0.01;

const { get: realRate, set: setRealRate } = Object.getOwnPropertyDescriptor(Animation.prototype, "playbackRate");
const getAnimations = Document.prototype.getAnimations;
const getShadowAnimations = ShadowRoot.prototype.getAnimations;
const shadowRoots = [];
const running = new native.Map();

function swallow(event) {
  if (event.isTrusted) event.stopImmediatePropagation();
}

function takeOver(win) {
  const animations = getAnimations.call(win.document);
  // A document does not list those of its shadow roots.
  for (const root of shadowRoots)
    if (root.isConnected && root.ownerDocument === win.document) animations.push(...getShadowAnimations.call(root));
  for (const animation of animations) {
    if (running.has(animation) || animation.playState === "finished") continue;
    running.set(animation, { win, rate: realRate.call(animation), announced: false, iteration: null });
    setRealRate.call(animation, 0);
    if (clock.frame === 0 && animation.animationName && animation.currentTime > 0) animation.currentTime = 0;
  }
}

/** The callback that sends a CSS animation's or transition's event, such as "end". */
function cssEvent(animation, { win }, moment, elapsedMs) {
  const { target, pseudoElement } = animation.effect;
  const { animationName, transitionProperty: propertyName } = animation;
  const [kind, Event] = propertyName ? ["transition", win.TransitionEvent] : ["animation", win.AnimationEvent];
  const type = kind + moment;
  const elapsedTime = elapsedMs / 1000;
  const init = { bubbles: true, animationName, propertyName, elapsedTime, pseudoElement: pseudoElement ?? "" };
  return () => {
    if (!(animationName || propertyName) || !TYPES.includes(type)) return;
    native.dispatch(target, new Event(type, init));
    if (type in LEGACY_NAMES && needsLegacyEvent(target, type))
      native.dispatch(target, new Event(LEGACY_NAMES[type], init));
  };
}

function* advance({ animation, entry, playState, timing }) {
  if (playState === "idle" || !animation.effect) {
    running.delete(animation);
    setRealRate.call(animation, entry.rate);
    if (entry.announced && animation.effect) yield cssEvent(animation, entry, "cancel", 0);
    return;
  }
  if (!entry.announced) yield cssEvent(animation, entry, "run", 0);
  entry.announced = true;
  if (playState === "paused") return;

  const { delay, duration, activeDuration, endTime, iterations } = timing;
  const time = animation.currentTime + FRAME_MS * entry.rate;
  const done = entry.rate < 0 ? time <= ROUNDING_MS : entry.rate > 0 && time >= endTime - ROUNDING_MS;
  if (done) {
    running.delete(animation);
    setRealRate.call(animation, entry.rate);
    animation.finish();
    yield () => {}; // Lets the `finished` promise run before the events.
  } else {
    animation.currentTime = time;
  }
  if (time >= delay) {
    const iteration = Math.min(Math.floor((time - delay) / duration), Math.ceil(iterations) - 1);
    if (entry.iteration === null) yield cssEvent(animation, entry, "start", 0);
    else if (!done && iteration !== entry.iteration)
      yield cssEvent(animation, entry, "iteration", iteration * duration);
    entry.iteration = iteration;
  }
  if (!done) return;
  yield cssEvent(animation, entry, "end", activeDuration);
  yield () => native.dispatch(animation, new entry.win.AnimationPlaybackEvent("finish", { currentTime: endTime }));
}

function advanceAll() {
  // Reading after a seek forces a style pass, so all are read before any is moved.
  const readings = Array.from(running, ([animation, entry]) => {
    return { animation, entry, playState: animation.playState, timing: animation.effect?.getComputedTiming() };
  });
  return readings.flatMap((reading) => [...advance(reading)]);
}

// Those of the load all move in the first frame, whether or not a real one came before it.
stages.pending.push(() => void (clock.frame === 0 && windows().forEach(takeOver)));
stages.animate.push(() => running.size > 0 && advanceAll());
stages.close.push(() => windows().forEach(takeOver));

export function installAnimations(win) {
  for (const type of TYPES) native.listen(win, type, swallow, true);
  const watching = (attachShadow) =>
    function (options) {
      const root = attachShadow.call(this, options);
      shadowRoots.push(root);
      for (const type of TYPES) native.listen(root, type, swallow, true);
      return root;
    };
  wrap(win.Element.prototype, "attachShadow", watching);
  watchListeners(win, (target, type) => type === "finish" && native.listen(target, "finish", swallow));
  // An animation's listeners run in the order added, so ours goes in just before the game's.
  wrapAccessor(win.Animation.prototype, "onfinish", {
    set: (original) =>
      function (handler) {
        native.listen(this, "finish", swallow);
        original.call(this, handler);
      },
  });
  wrapAccessor(win.Animation.prototype, "playbackRate", {
    get: (original) =>
      function () {
        return running.get(this)?.rate ?? original.call(this);
      },
    set: (original) =>
      function (rate) {
        if (running.has(this)) running.get(this).rate = Number(rate);
        else original.call(this, rate);
      },
  });
  wrap(
    win.Animation.prototype,
    "finish",
    (original) =>
      function () {
        if (running.has(this)) setRealRate.call(this, running.get(this).rate);
        original.call(this);
      },
  );

  // Real frames pass while the page loads, before any frame of ours can close.
  const watchRealFrames = () => {
    takeOver(win);
    if (win.document.readyState !== "complete" || clock.frame === 0) native.requestAnimationFrame(watchRealFrames);
  };
  native.requestAnimationFrame(watchRealFrames);
}
