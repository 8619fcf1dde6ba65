// The renderer keeps a game's scripts from one episode to the next. Here is what makes such a warm load play as a
// first one does, and what tells the host that a page needs the cache emptied instead.

import { wrap, wrapAccessor } from "../natives.js";
import { nondeterminism } from "../time/nondeterminism.js";

let needsColdLoad = false;
let suffix = "";

/** Call for what a warm cache would change: a race between scripts, or a data: image that has no suffix. */
export function requireColdLoads() {
  needsColdLoad = true;
}

export const allowsWarmLoad = () => !needsColdLoad && !nondeterminism.has("async_script");

const isData = (address) => typeof address === "string" && /^\s*data:/i.test(address);

/** Call for each image in the document. */
export const noteImage = (image) => isData(image.src) && requireColdLoads();

/** The cache keeps data: images too, and one from there has its size at once. So each episode adds its own suffix. */
export const uncached = (address) => (isData(address) ? address + suffix : address);

export function installMemoryCache(win, warmLoads) {
  suffix = warmLoads ? `#ibgamer-${warmLoads}` : "";
  const { prototype } = win.HTMLImageElement;
  const hiding = (original) =>
    function () {
      const value = original.apply(this, arguments);
      return suffix && value?.endsWith(suffix) ? value.slice(0, -suffix.length) : value;
    };
  const adding = (original) =>
    function (address) {
      original.call(this, uncached(address));
    };
  wrapAccessor(prototype, "src", { get: hiding, set: adding });
  wrapAccessor(prototype, "currentSrc", { get: hiding });
  wrap(prototype, "getAttribute", hiding);
}
