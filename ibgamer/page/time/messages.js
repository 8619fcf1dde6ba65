// Messages between windows, workers and ports, as tasks on game time.

import { native, resend, wrap, wrapAccessor } from "../natives.js";
import { nondeterminism } from "./nondeterminism.js";
import { goneTest } from "../windows/windows.js";
import { expect } from "./pending.js";
import { clock, schedule, scheduleWait, stages } from "./clock.js";
import { nextTask } from "./microtasks.js";

// A message takes this long, so that a page that answers each with another does not hold the clock.
const HOP_MS = 0.25;

let inbox = [];
let holding = true;

// A port whose other end was handed on gets real messages. They are kept by the port's rank, which is the order in
// which this scope came by its ports, since ports take turns in no fixed order.
let portInbox = [];
let portsSeen = 0;

function holdPortMessage(port, rank, event) {
  nondeterminism.add("message_port");
  if (!holding) return;
  event.stopImmediatePropagation();
  portInbox.push({ rank, deliver: () => handOver(port, event) });
}

/** Gives the page a message that was held. The ports that come with it are ours to listen to first. */
function handOver(target, message) {
  for (const port of message.ports) {
    const rank = ++portsSeen;
    native.listen(port, "message", (event) => event.isTrusted && holdPortMessage(port, rank, event), true);
  }
  resend(target, message);
}

/** All scopes share a process, so what one has sent is already queued here. A port gives up its messages in turns. */
export async function deliverPortMessages(run) {
  for (let count = -1; portsSeen > 0 && holding && count < portInbox.length; await nextTask()) count = portInbox.length;
  const due = portInbox.sort((one, other) => one.rank - other.rank);
  portInbox = [];
  for (const { deliver } of due) await run(deliver);
}

export const hasPortMessages = () => portInbox.length > 0;

/** Keeps the real messages of `target` from the game until they are delivered. Our own notes go to `hear`. */
export function holdMessages(target, hear) {
  const intercept = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    if (typeof event.data?.ibgamer === "string") return hear(event.data, event.source);
    inbox.push(() => handOver(target, event));
    if (!holding) for (const deliver of inbox.splice(0)) deliver();
  };
  native.listen(target, "message", intercept, true);
}

/** From now on, messages are delivered as they arrive. */
export function stopHoldingMessages() {
  holding = false;
}

export async function deliverMessages(run) {
  const due = inbox;
  inbox = [];
  for (const callback of due) await run(callback);
}

// A window that was written anew with document.open() has lost our listener.
const MARK_TIMEOUT_MS = 2000;

const posters = new native.Set();
let flushing = false;
let onMark = null;

/** Our mark queues behind all that the page has posted to a window. */
async function flush() {
  for (const poster of posters) {
    let timer;
    const marking = (resolve) => {
      onMark = resolve;
      timer = native.setTimeout(resolve, MARK_TIMEOUT_MS);
      poster.mark();
    };
    if (poster.isGone() || !(await new native.Promise(marking))) posters.delete(poster);
    native.clearTimeout(timer);
  }
  await nextTask();
  flushing = false;
  if (inbox.length === 0) return;
  await deliverMessages((callback) => schedule(clock.now, callback));
  flushSoon(HOP_MS);
}

function flushSoon(delayMs) {
  if (!flushing) scheduleWait(clock.now + delayMs, flush);
  flushing = true;
}

// The page may have kept the function, and call it unseen.
stages.pending.push(() => void ((posters.size > 0 || inbox.length > 0) && flushSoon(0)));

/** A wrapper would become the `source` of the message, so we only notice that postMessage is looked up. */
export function installWindowMessages(win, hear) {
  holdMessages(win, (note, source) => (note.ibgamer === "mark" ? onMark?.(true) : hear(note, source)));
  const post = win.postMessage;
  const poster = { mark: () => post.call(win, { ibgamer: "mark" }, "*"), isGone: goneTest(win) };
  let current = post;
  const get = () => (posters.add(poster), flushSoon(HOP_MS), current);
  Object.defineProperty(win, "postMessage", {
    get,
    set(value) {
      current = value;
    },
  });
}

const channels = new native.WeakMap();

/** Has the messages that reach `port` made of the objects of `win`, so that `instanceof` works there. */
export function receiveIn(win, port) {
  channels.get(port).clone = win.structuredClone.bind(win);
}

/** Between the two ends of a channel made here, once the far end listens, a message never leaves game time. */
export function installPorts(win) {
  const { MessageEvent, MessagePort, structuredClone } = win;
  const { prototype } = MessagePort;
  const construct = (...args) => {
    const channel = Reflect.construct(...args);
    for (const [port, twin] of [
      [channel.port1, channel.port2],
      [channel.port2, channel.port1],
    ]) {
      const end = { twin, open: false, unread: 0, arrivals: [], clone: structuredClone.bind(win) };
      const rank = ++portsSeen;
      channels.set(port, end);
      const intercept = (event) => {
        if (!event.isTrusted) return;
        if (end.arrivals.length === 0) return holdPortMessage(port, rank, event);
        event.stopImmediatePropagation();
        end.arrivals.shift()(() => handOver(port, event));
      };
      native.listen(port, "message", intercept, true);
    }
    return channel;
  };
  wrap(win, "MessageChannel", (original) => new Proxy(original, { construct }));

  const opening = (original) =>
    function (...args) {
      const end = channels.get(this);
      if (!end) nondeterminism.add("message_port");
      else for (end.open = true; end.unread > 0; end.unread--) end.arrivals.push(expect("a message"));
      return original.apply(this, args);
    };
  wrap(prototype, "start", opening);
  wrapAccessor(prototype, "onmessage", { set: opening });
  wrap(
    prototype,
    "close",
    (original) =>
      function () {
        channels.delete(channels.get(this)?.twin);
        channels.delete(this);
        original.call(this);
      },
  );
  wrap(
    prototype,
    "postMessage",
    (original) =>
      function (message, options) {
        const twin = channels.get(this)?.twin;
        const far = channels.get(twin);
        if (!far?.open || far.arrivals.length > 0) {
          original.call(this, message, options);
          if (far?.open) far.arrivals.push(expect("a message"));
          else if (far) far.unread++;
          return;
        }
        const transfer = options?.transfer ?? (Array.isArray(options) ? options : []);
        const [data, ports] = far.clone([message, transfer.filter((each) => each instanceof MessagePort)], {
          transfer,
        });
        schedule(clock.now + HOP_MS, () => handOver(twin, new MessageEvent("message", { data, ports })));
      },
  );
}
