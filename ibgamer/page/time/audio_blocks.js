// Sound that a page computes, block by block. Each frame runs the blocks that have fallen due on its context's clock.
// What goes in is silence, and what comes out is dropped.

import { hideRealEvents, native, wrap } from "../natives.js";
import { goneTest } from "../windows/windows.js";
import { stages } from "./clock.js";

const DEFAULT_BUFFER_SIZE = 2048;

const processors = new native.Set();

function dueBlocks() {
  const due = [];
  for (const processor of processors) {
    const { context, size, batched, isGone, process } = processor;
    if (context.state === "closed" || isGone()) {
      processors.delete(processor);
      continue;
    }
    const blocks = [];
    for (const now = context.currentTime * context.sampleRate; processor.next + size <= now; processor.next += size) {
      const first = processor.next;
      blocks.push(() => processors.has(processor) && process(first));
    }
    if (!batched) due.push(...blocks);
    else if (blocks.length > 0) due.push(() => blocks.forEach((block) => block()));
  }
  return due;
}

stages.animate.push(() => processors.size > 0 && dueBlocks());

/**
 * Calls `process` for each `size` samples from now on, with the index of the first. Gives a function that stops it.
 * If `batched`, the blocks of one frame are one task, which is cheaper.
 */
export function processBlocks(win, context, { size, batched }, process) {
  const next = Math.floor((context.currentTime * context.sampleRate) / size) * size;
  const processor = { context, size, batched, process, next, isGone: goneTest(win) };
  processors.add(processor);
  return () => processors.delete(processor);
}

/** A script processor runs while its output is connected. */
function driveScriptProcessor(win, node, inputs, outputs) {
  const { context, bufferSize: size } = node;
  const [inputBuffer, outputBuffer] = [inputs, outputs].map((channels) =>
    context.createBuffer(Math.max(1, channels), size, context.sampleRate),
  );
  const process = (first) => {
    const playbackTime = (first + 2 * size) / context.sampleRate;
    native.dispatch(node, new win.AudioProcessingEvent("audioprocess", { inputBuffer, outputBuffer, playbackTime }));
  };
  const targets = new native.Set();
  let stop = null;
  const following = (change) => (original) =>
    function (...args) {
      const result = original.apply(this, args);
      change(args[0]);
      if (targets.size > 0) stop ??= processBlocks(win, context, { size, batched: false }, process);
      else stop = void stop?.();
      return result;
    };
  const forget = (target) => (typeof target === "object" ? targets.delete(target) : targets.clear());
  wrap(node, "connect", following(targets.add.bind(targets)));
  wrap(node, "disconnect", following(forget));
  hideRealEvents(node, ["audioprocess"]);
}

export function installScriptProcessors(win) {
  wrap(
    win.BaseAudioContext.prototype,
    "createScriptProcessor",
    (original) =>
      function (size, inputs = 2, outputs = 2) {
        // Left to itself, the browser chooses a size to suit the host's sound card.
        const node = original.call(this, size || DEFAULT_BUFFER_SIZE, inputs, outputs);
        if (this instanceof win.AudioContext) driveScriptProcessor(win, node, inputs, outputs);
        return node;
      },
  );
}
