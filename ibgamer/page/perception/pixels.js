// The `pixels` perception: the largest canvas, sampled down without blending, so that flat colours stay exact.

import { native, wrap } from "../natives.js";
import { drawImage, readPixels } from "./paint.js";
import { largest, shownCanvases } from "./canvases.js";
import { flushWebGl, installWebGlQueue } from "./webgl_queue.js";

const DEFAULT_LONG_SIDE = 160;

function defaultSize({ width, height }) {
  const scale = Math.min(1, DEFAULT_LONG_SIDE / Math.max(width, height));
  return [Math.ceil(width * scale), Math.ceil(height * scale)];
}

/** Otherwise Chromium wipes a WebGL canvas whenever it shows a real frame, which may be just before we look. */
function keepWebGlPictures(win) {
  const keepingPicture = (getContext) =>
    function (kind, options) {
      if (!String(kind).includes("webgl")) return getContext.apply(this, arguments);
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    };
  for (const { prototype } of [win.HTMLCanvasElement, win.OffscreenCanvas])
    wrap(prototype, "getContext", keepingPicture);
}

export function pixels(config, getWindow) {
  const small = native.createElement("canvas");
  const context = small.getContext("2d", { willReadFrequently: true });
  return {
    needsPaint: true,
    install(win) {
      keepWebGlPictures(win);
      if (config.skip !== "none" && (config.paint || config.perception === "pixels")) installWebGlQueue(win);
    },
    see() {
      flushWebGl();
      const canvas = largest(shownCanvases(getWindow()));
      if (!canvas) return { width: 0, height: 0, data: new Uint8ClampedArray(0) };
      const [width, height] = config.resolution ?? defaultSize(canvas);
      if (small.width !== width || small.height !== height) Object.assign(small, { width, height });
      context.imageSmoothingEnabled = false;
      context.globalCompositeOperation = "copy";
      drawImage.call(context, canvas, 0, 0, width, height);
      return { width, height, data: readPixels.call(context, 0, 0, width, height).data };
    },
  };
}
