// <audio> and <video>. They really load, but they play on game time, and the game hears only our events.

import { native, wrap, wrapAccessor } from "../natives.js";
import { nondeterminism } from "./nondeterminism.js";
import { expect } from "./pending.js";
import { clock, schedule, unschedule } from "./clock.js";

const LOADED = ["loadstart", "durationchange", "loadedmetadata", "loadeddata", "canplay", "canplaythrough"];
const OTHERS =
  "error progress suspend stalled abort emptied waiting play playing pause ended timeupdate seeking seeked ratechange volumechange".split(
    " ",
  );
const TIME_UPDATE_MS = 250;

const { load } = HTMLMediaElement.prototype;
const { get: realReadyState } = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "readyState");
const states = new native.WeakMap();

function stateOf(media) {
  if (!states.has(media)) {
    states.set(media, { loaded: false, arrive: null, paused: true, at: 0, since: null, task: null });
    for (const type of [...LOADED, ...OTHERS]) native.listen(media, type, (event) => intercept(media, event), true);
  }
  return states.get(media);
}

function emit(media, types) {
  for (const type of types) schedule(clock.now, () => native.dispatch(media, new Event(type)));
}

function intercept(media, event) {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  const state = stateOf(media);
  if (event.type === "canplaythrough") state.arrive?.(...loadedCallbacks(media, state));
  else if (event.type === "error" && (event.target === media || !event.target.nextElementSibling))
    state.arrive?.(() => native.dispatch(event.target, new Event("error")));
}

function loadedCallbacks(media, state) {
  const becomeLoaded = () => {
    Object.assign(state, { loaded: true, arrive: null });
    if (media.autoplay) media.play();
    if (!state.paused) moveTo(media, state.at);
  };
  return [becomeLoaded, ...LOADED.map((type) => () => native.dispatch(media, new Event(type)))];
}

/** Waits for `media`, if it has a source once the present callback is over. */
export function announceMedia(media, anew = false) {
  const state = stateOf(media);
  if (anew) {
    unschedule(state.task);
    state.arrive?.();
    Object.assign(state, { loaded: false, failed: false, arrive: null, paused: true, at: 0, since: null });
  }
  queueMicrotask(() => {
    if (state.loaded || state.arrive || state.failed || !(media.hasAttribute("src") || media.querySelector("source")))
      return;
    if (media.preload === "none" && !anew && state.paused) return;
    media.preload = "auto";
    const hasNoSource = () => [media.NETWORK_EMPTY, media.NETWORK_NO_SOURCE].includes(media.networkState);
    state.arrive = expect(media.src.slice(0, 200) || "a sound", hasNoSource);
    if (realReadyState.call(media) === media.HAVE_ENOUGH_DATA) state.arrive(...loadedCallbacks(media, state));
    else if (media.error) state.arrive(() => native.dispatch(media, new Event("error")));
    else if (media.networkState === media.NETWORK_IDLE && realReadyState.call(media) === 0) load.call(media);
  });
}

/** For those in the page's HTML. One with no source by the end of loading has failed, and need not be waited for. */
export function announceParsedMedia(media) {
  stateOf(media).failed = media.networkState === media.NETWORK_NO_SOURCE && !media.error;
  announceMedia(media);
}

function position(media) {
  const { at, since } = stateOf(media);
  return since === null ? at : Math.min(media.duration, at + ((clock.now - since) / 1000) * media.playbackRate);
}

function moveTo(media, seconds) {
  const state = stateOf(media);
  unschedule(state.task);
  Object.assign(state, { at: seconds, since: state.loaded && !state.paused ? clock.now : null });
  if (state.since === null) return;
  const leftMs = Math.max(1, ((media.duration - seconds) * 1000) / media.playbackRate || 0);
  state.task = schedule(clock.now + Math.min(leftMs, TIME_UPDATE_MS), () => {
    const done = leftMs <= TIME_UPDATE_MS;
    state.paused = done && !media.loop;
    moveTo(media, done ? (media.loop ? 0 : media.duration) : position(media));
    emit(media, state.paused ? ["timeupdate", "pause", "ended"] : ["timeupdate"]);
  });
}

export function installMedia(win) {
  const { prototype } = win.HTMLMediaElement;
  const reloading = (original) =>
    function (...args) {
      original.apply(this, args);
      announceMedia(this, true);
    };
  wrap(prototype, "load", reloading);
  wrapAccessor(prototype, "src", { set: reloading });
  const construct = (...args) => {
    const audio = Reflect.construct(...args);
    announceMedia(audio);
    return audio;
  };
  wrap(win, "Audio", (original) => new Proxy(original, { construct }));

  wrap(
    prototype,
    "play",
    (original) =>
      async function () {
        if (this.localName === "video") {
          nondeterminism.add("media");
          original.call(this).catch(() => {});
        }
        const state = stateOf(this);
        if (!state.paused) return;
        const from = this.ended ? 0 : state.at;
        state.paused = false;
        announceMedia(this);
        moveTo(this, from);
        emit(this, ["play", "playing"]);
      },
  );
  wrap(
    prototype,
    "pause",
    (original) =>
      function () {
        if (this.localName === "video") original.call(this);
        if (stateOf(this).paused) return;
        stateOf(this).paused = true;
        moveTo(this, position(this));
        emit(this, ["timeupdate", "pause"]);
      },
  );
  const getters = {
    paused: (media) => stateOf(media).paused,
    ended: (media) => stateOf(media).loaded && position(media) >= media.duration,
    readyState: (media) => (stateOf(media).loaded ? media.HAVE_ENOUGH_DATA : 0),
    currentTime: position,
  };
  for (const [name, get] of Object.entries(getters))
    wrapAccessor(prototype, name, {
      get: () =>
        function () {
          return get(this);
        },
    });
  wrapAccessor(prototype, "currentTime", {
    set: () =>
      function (seconds) {
        moveTo(this, Number(seconds) || 0);
        if (stateOf(this).loaded) emit(this, ["seeking", "timeupdate", "seeked"]);
      },
  });
}
