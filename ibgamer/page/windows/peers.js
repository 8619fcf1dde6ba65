// Workers, and frames of other origins, run a clock of their own, in lockstep with ours. We talk to them the way the
// page does, so that when an answer comes, every message that the page's code sent before it has come too.

import { Failure } from "../failure.js";
import { native } from "../natives.js";
import { nondeterminism } from "../time/nondeterminism.js";
import { clock, runCallback, runFrame, stages } from "../time/clock.js";
import { deliverMessages, deliverPortMessages, hasPortMessages } from "../time/messages.js";
import { nextTask } from "../time/microtasks.js";

const TIMEOUT_MS = 20000;
const CHECK_MS = 100;
/** How long a thread may take over a frame before it counts as blocked, and the clock goes on without it. */
export const THREAD_PATIENCE_MS = 100;
// The real time that each frame then leaves for such threads to work in.
const THREAD_SLICE_MS = 2;

const peers = new native.Set();
let leader = null;

/** What a peer may ask of us. `ready` is what must be done before our first frame as a follower. */
export const services = {
  ready() {},
  async frame(peer, dateMs) {
    if (!leader) {
      leader = peer;
      clock.epochMs = dateMs;
      await services.ready();
    }
    await deliverMessages(runCallback);
    await deliverPortMessages(runCallback);
    await runFrame();
    return [...nondeterminism];
  },
};

/** `post` sends a note to the other side, whose notes go to `hear`. `isGone` says that none will come. */
export function makePeer(what, post, isGone) {
  const waiting = new native.Map();
  let lastId = 0;
  let isThread = false;
  let onThread = null;

  async function answer({ id, name, args }) {
    try {
      await nextTask();
      post({ ibgamer: "answer", id, value: await services[name](peer, ...args) });
    } catch (error) {
      const { kind, message } = error instanceof Failure ? error : { kind: "game", message: String(error) };
      post({ ibgamer: "answer", id, failure: { kind, message } });
    }
  }

  const peer = {
    hear: (note) => (note.ibgamer === "ask" ? answer(note) : waiting.get(note.id)?.(note)),
    ask: (name, args, timeoutMs = Infinity) =>
      new native.Promise((resolve, reject) => {
        const id = ++lastId;
        const began = native.now();
        const conclude = ({ value, failure }) => {
          native.clearTimeout(timer);
          waiting.delete(id);
          if (failure) reject(new Failure(failure.kind, failure.message));
          else resolve(value);
        };
        const check = () => {
          if (isGone()) return conclude({});
          if (isThread || native.now() - began < timeoutMs) return (timer = native.setTimeout(check, CHECK_MS));
          conclude({ failure: { kind: "game", message: `${what} did not answer for ${timeoutMs / 1000} s` } });
        };
        let timer = native.setTimeout(check, CHECK_MS);
        waiting.set(id, conclude);
        post({ ibgamer: "ask", id, name, args });
      }),
    /** Has it run a frame. Resolves when it has, or when it is a thread that is blocked: `inFrame` then stays true. */
    runFrame: (dateMs) =>
      new native.Promise((resolve, reject) => {
        let timer;
        onThread = () => (timer = native.setTimeout(resolve, THREAD_PATIENCE_MS));
        if (isThread) onThread();
        const conclude = (used) => {
          for (const each of used ?? []) nondeterminism.add(each);
          native.clearTimeout(timer);
          peer.inFrame = false;
          resolve();
        };
        peer.inFrame = true;
        peer.ask("frame", [dateMs], TIMEOUT_MS).then(conclude, reject);
      }),
    becomeThread() {
      nondeterminism.add("threads");
      isThread = true;
      if (peer.inFrame) onThread();
    },
    inFrame: false,
    isGone,
  };
  peers.add(peer);
  return peer;
}

async function lead() {
  const dateMs = clock.epochMs + Math.floor(clock.now);
  for (const peer of [...peers]) {
    if (peer.isGone()) peers.delete(peer);
    else if (peer !== leader && !peer.inFrame) await peer.runFrame(dateMs);
  }
  if ([...peers].some((peer) => peer.inFrame))
    await new native.Promise((resolve) => native.setTimeout(resolve, THREAD_SLICE_MS));
  await nextTask();
  await deliverMessages(runCallback);
  await deliverPortMessages(runCallback);
}

stages.peers.push(() => (peers.size > (leader ? 1 : 0) || (!leader && hasPortMessages())) && lead());

/** From now on the clock here leads, or follows `peer`. */
export function follow(peer) {
  leader = peer;
}
