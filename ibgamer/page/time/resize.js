// Chromium tells a ResizeObserver of a new size only on a real frame, so this one looks on each of ours.

import { hideRealEvents, native } from "../natives.js";
import { stages } from "./clock.js";

const active = new native.Set();

function entryOf(target) {
  const style = getComputedStyle(target);
  const [left, right, top, bottom] = ["Left", "Right", "Top", "Bottom"].map(
    (side) => parseFloat(style[`padding${side}`]) || 0,
  );
  const width = Math.max(0, target.clientWidth - left - right);
  const height = Math.max(0, target.clientHeight - top - bottom);
  const content = [{ inlineSize: width, blockSize: height }];
  return {
    target,
    contentRect: new DOMRectReadOnly(left, top, width, height),
    contentBoxSize: content,
    devicePixelContentBoxSize: content,
    borderBoxSize: [{ inlineSize: target.offsetWidth, blockSize: target.offsetHeight }],
  };
}

function changes({ observer, callback, sizes }) {
  const entries = [];
  for (const [target, old] of sizes) {
    const size = `${target.clientWidth} ${target.clientHeight}`;
    if (size !== old) entries.push(entryOf(target));
    sizes.set(target, size);
  }
  if (entries.length > 0) callback.call(observer, entries, observer);
}

stages.idle.push(() => active.size > 0 && [...active].map((watch) => () => changes(watch)));

export function installResize(win) {
  if (win === top) hideRealEvents(win, ["resize"]);
  win.ResizeObserver = class ResizeObserver {
    #watch;
    constructor(callback) {
      this.#watch = { observer: this, callback, sizes: new native.Map() };
    }
    observe(target) {
      this.#watch.sizes.set(target, null);
      active.add(this.#watch);
    }
    unobserve(target) {
      this.#watch.sizes.delete(target);
      if (this.#watch.sizes.size === 0) active.delete(this.#watch);
    }
    disconnect() {
      this.#watch.sizes.clear();
      active.delete(this.#watch);
    }
  };
}
