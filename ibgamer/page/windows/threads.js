// A worker that shares memory is a thread. Others may spin until it acts, and it may block until they do, so it cannot
// wait for frames nor be waited for. It stays in lockstep only while it keeps answering: see peers.js.

import { native, wrap } from "../natives.js";
import { FRAME_MS, clock } from "../time/clock.js";
import { stopHoldingMessages } from "../time/messages.js";
import { THREAD_PATIENCE_MS } from "./peers.js";

const SHARED = ["[object SharedArrayBuffer]", "[object WebAssembly.Memory]"];
const SEARCH_DEPTH = 3;
const SEARCH_WIDTH = 64;

function hasSharedMemory(value, depth = SEARCH_DEPTH) {
  if (typeof value !== "object" || value === null) return false;
  const isView = ArrayBuffer.isView(value);
  if (SHARED.includes(Object.prototype.toString.call(isView ? value.buffer : value))) return true;
  if (isView || depth === 0) return false;
  const members = Array.isArray(value) ? value : Object.values(value);
  return members.slice(0, SEARCH_WIDTH).some((member) => hasSharedMemory(member, depth - 1));
}

/** A thread that gets no frames still sleeps and times out by its clock, which then follows real time. */
function keepClockMoving(scope) {
  let [frame, since] = [clock.frame, native.now()];
  let [adrift, ms] = [false, clock.now];
  const catchUp =
    (original) =>
    (...args) => {
      if (clock.frame !== frame) [since, ms, adrift] = [native.now(), clock.now, false];
      if ((adrift ||= native.now() - since > THREAD_PATIENCE_MS)) {
        clock.now = Math.max(clock.now, ms + native.now() - since);
        clock.frame = Math.floor(clock.now / FRAME_MS);
      }
      frame = clock.frame;
      return original(...args);
    };
  wrap(scope.Performance.prototype, "now", catchUp);
  wrap(scope.Date, "now", catchUp);
}

/** Watches a worker's `scope`, and calls `onThread` once, when it first shares memory. */
export function watchSharedMemory(scope, onThread) {
  let isThread = false;
  const becomeThreadIf = (shares) => {
    if (isThread || !shares()) return;
    isThread = true;
    onThread();
    keepClockMoving(scope);
    stopHoldingMessages();
  };
  const watching = (shares) => (original) =>
    function (...args) {
      becomeThreadIf(() => shares(args[0]));
      return original.apply(this, args);
    };
  native.listen(
    scope,
    "message",
    (event) => event.isTrusted && becomeThreadIf(() => hasSharedMemory(event.data)),
    true,
  );
  wrap(scope, "postMessage", watching(hasSharedMemory));
  wrap(scope.Atomics, "wait", watching(hasSharedMemory));
}
