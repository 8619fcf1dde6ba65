// The page's side of a worker. The host runs worker_main.js in each one before its own script, and it reads its name.

import { native, wrap } from "../natives.js";
import { makePeer } from "./peers.js";
import { clock } from "../time/clock.js";
import { holdMessages } from "../time/messages.js";
import { goneTest } from "./windows.js";

const ended = new native.WeakMap();
let made = 0;

export function installWorkers(win, seed, stream) {
  if (!win.Worker) return;
  const { postMessage } = win.Worker.prototype;
  const isOrphan = goneTest(win);
  const construct = (Worker, [url, options], newTarget) => {
    const epochMs = clock.epochMs + Math.floor(clock.now);
    const name = native.stringify({ name: options?.name ?? "", seed, stream: stream * 1009 + ++made, epochMs });
    const worker = Reflect.construct(Worker, [url, { ...options, name }], newTarget);
    const isGone = () => ended.has(worker) || isOrphan();
    const peer = makePeer("one of its workers", (note) => postMessage.call(worker, note), isGone);
    holdMessages(worker, (note) => {
      if (note.ibgamer === "closed") ended.set(worker, true);
      else if (note.ibgamer === "thread") peer.becomeThread();
      else peer.hear(note);
    });
    // An error with no message says that its script would not load.
    native.listen(worker, "error", (event) => event.message === undefined && ended.set(worker, true));
    return worker;
  };
  wrap(
    win.Worker.prototype,
    "terminate",
    (original) =>
      function () {
        ended.set(this, true);
        original.call(this);
      },
  );
  wrap(win, "Worker", (original) => new Proxy(original, { construct }));
}
