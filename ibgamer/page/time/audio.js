// Web Audio on game time. Nobody listens, so a context never really runs: only its clock, its `ended` events
// and the page's own processors do.

import { fixValues, hideRealEvents, native, wrap, wrapAccessor } from "../natives.js";
import { installScriptProcessors } from "./audio_blocks.js";
import { installAudioWorklets } from "./audio_worklets.js";
import { clock, readClock, schedule, unschedule } from "./clock.js";

// In place of those of the host's sound card.
const SAMPLE_RATE = 44100;
const LATENCIES = { baseLatency: 0.01, outputLatency: 0 };

const contexts = new native.WeakMap();
const sources = new native.WeakMap();

const secondsOf = ({ state, ranMs, since }) => (ranMs + (state === "running" ? readClock() - since : 0)) / 1000;

function installContexts(win) {
  const { prototype } = win.AudioContext;
  const { suspend, close } = prototype;
  const construct = (AudioContext, [options], newTarget) => {
    const sampleRate = options?.sampleRate ?? SAMPLE_RATE;
    const context = Reflect.construct(AudioContext, [{ ...options, sampleRate }], newTarget);
    contexts.set(context, { state: "running", ranMs: 0, since: clock.now });
    hideRealEvents(context, ["statechange"]);
    suspend.call(context).catch(() => {});
    return context;
  };
  wrap(win, "AudioContext", (original) => new Proxy(original, { construct }));
  for (const [name, state] of Object.entries({ resume: "running", suspend: "suspended", close: "closed" })) {
    prototype[name] = async function () {
      const entry = contexts.get(this);
      if (entry.state === state || entry.state === "closed") return;
      Object.assign(entry, { state, ranMs: secondsOf(entry) * 1000, since: clock.now });
      if (state === "closed") close.call(this);
      schedule(clock.now, () => native.dispatch(this, new Event("statechange")));
    };
  }
  fixValues(prototype, LATENCIES);
  prototype.getOutputTimestamp = function () {
    return { contextTime: this.currentTime, performanceTime: win.performance.now() };
  };
  for (const [name, read] of Object.entries({ currentTime: secondsOf, state: (entry) => entry.state })) {
    wrapAccessor(win.BaseAudioContext.prototype, name, {
      get: (original) =>
        function () {
          return contexts.has(this) ? read(contexts.get(this)) : original.call(this);
        },
    });
  }
}

function endAt(node, seconds) {
  const source = sources.get(node);
  if (!source || source.ended || !Number.isFinite(seconds)) return;
  unschedule(source.task);
  source.task = schedule(
    clock.now + Math.max(0, Math.min(seconds, source.end) - node.context.currentTime) * 1000,
    () => {
      source.ended = true;
      native.dispatch(node, new Event("ended"));
    },
  );
}

export function installAudio(win) {
  installContexts(win);
  installScriptProcessors(win);
  installAudioWorklets(win);
  for (const { prototype } of [win.AudioScheduledSourceNode, win.AudioBufferSourceNode]) {
    wrap(
      prototype,
      "start",
      (original) =>
        function (when = 0, offset = 0, duration = Infinity) {
          if (!contexts.has(this.context)) return original.apply(this, arguments);
          const length = Math.min(duration, this.buffer && !this.loop ? this.buffer.duration - offset : Infinity);
          const end = Math.max(when, this.context.currentTime) + length / (this.playbackRate?.value ?? 1);
          sources.set(this, { end });
          endAt(this, end);
        },
    );
  }
  wrap(
    win.AudioScheduledSourceNode.prototype,
    "stop",
    (original) =>
      function (when = 0) {
        return contexts.has(this.context) ? endAt(this, when) : original.call(this, when);
      },
  );
}
