// Frames of other origins. Each runs all of our script, and is a peer of the window above it.

import { makePeer } from "./peers.js";

const neighbours = new Map();

/** Tells the windows of a page apart, the same way in every run. */
export function placeOf(win) {
  if (win === win.parent) return 0;
  let index = 0;
  while (index < win.parent.length && win.parent[index] !== win) index++;
  return placeOf(win.parent) * 31 + index + 3;
}

function meet(other, via) {
  const met = Symbol();
  // `via` is the window that the other side must see as the source.
  const post = via.eval("(other) => (note) => other.postMessage(note, '*')")(other);
  const peer = makePeer("one of its frames", post, () => other.closed || neighbours.get(other).met !== met);
  neighbours.set(other, { peer, met });
  return { peer, post };
}

/** Takes a note that `source` sent to `win`. A frame may lead the clock only when asked to: see main.js. */
export function hearFrame(win, note, source) {
  if (note.ibgamer === "hello") meet(source, win);
  else neighbours.get(source)?.peer.hear(note);
}

/** Makes this frame known to the window above it, and gives that peer. */
export function greetParent() {
  const { peer, post } = meet(parent, window);
  post({ ibgamer: "hello" });
  return peer;
}

/** The peer in the frame that `selector` finds, if that is of another origin, and where the frame is. */
export function foreignFrame(selector) {
  const frame = selector && document.querySelector(selector);
  const peer = frame && !frame.contentDocument && neighbours.get(frame.contentWindow)?.peer;
  if (!peer) return null;
  const { left, top, width } = frame.getBoundingClientRect();
  const scale = frame.offsetWidth / width;
  return { peer, box: { left: left + frame.clientLeft / scale, top: top + frame.clientTop / scale, scale } };
}
