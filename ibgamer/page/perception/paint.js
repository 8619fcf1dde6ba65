// Painting is most of a frame's cost, and nobody looks at most episodes, so it can be skipped. If the game then reads
// pixels that it would have painted, the host plays the episode again, skipping less.

import { native, wrap } from "../natives.js";

export const DRAWING = ["drawImage", "fillRect", "strokeRect", "clearRect", "fillText", "strokeText", "fill", "stroke"];
const GL_DRAWING = [
  "clear",
  "drawArrays",
  "drawElements",
  "drawArraysInstanced",
  "drawElementsInstanced",
  // What only a draw call would use. Each would be copied to the GPU process.
  "bufferSubData",
  "texSubImage2D",
  "generateMipmap",
  "blitFramebuffer",
  "drawRangeElements",
];
const GL_READING = ["readPixels", "getBufferSubData", "getQueryParameter"];

/**
 * `skipping` is "all" canvases, those "shown" in the page, or null. Many engines read back only a scratch canvas, to
 * measure a font. `missed` is what can still be skipped after a read: "shown", or "none". It is "sound" after a read of
 * samples that were not decoded.
 */
export const paint = { skipping: null, missed: null };

const SKIPS_PER_CLEAR = 16384;

/** The canvases that lack paint, each with a count of skipped calls. */
const stale = new native.WeakMap();

/** Our own reads of a canvas are not the game's. */
export const readPixels = CanvasRenderingContext2D.prototype.getImageData;
export const drawImage = CanvasRenderingContext2D.prototype.drawImage;

/** Chromium keeps a record of every `save` and transform until something is drawn. Clearing the canvas drops it. */
function clearer({ save, resetTransform, clearRect, restore }) {
  return (context) => {
    save.call(context);
    resetTransform.call(context);
    clearRect.call(context, 0, 0, context.canvas.width, context.canvas.height);
    restore.call(context);
  };
}

function skips(context, clear) {
  const { canvas } = context;
  if (paint.skipping !== "all" && !(paint.skipping === "shown" && canvas.isConnected)) return false;
  const skipped = (stale.get(canvas) ?? 0) + 1;
  stale.set(canvas, skipped);
  if (skipped % SKIPS_PER_CLEAR === 0) clear?.(context);
  return true;
}

function skippable(original, clear) {
  return function () {
    if (!skips(this, clear)) return original.apply(this, arguments);
  };
}

/** A broken or empty image makes drawImage throw, skipped or not. */
function skippableImage(original, clear) {
  const sound = new native.WeakMap();
  return function (image) {
    if (!skips(this, clear)) {
      if (stale.has(image)) stale.set(this.canvas, 0);
      return original.apply(this, arguments);
    }
    if (sound.has(image) && (image.naturalWidth ?? image.width * image.height) > 0) return;
    original.call(this, image, 0, 0, 0, 0);
    sound.set(image, true);
  };
}

/** Wraps a method that turns pixels into values. `sourceOf(receiver, args)` gives the canvas that it reads. */
function reading(sourceOf) {
  return (original) =>
    function () {
      const source = sourceOf(this, arguments);
      if (stale.has(source)) paint.missed ??= paint.skipping === "all" && !source.isConnected ? "shown" : "none";
      return original.apply(this, arguments);
    };
}

/** Wraps a method that copies an image, given as its first or last argument, into a context. */
function copying(original) {
  return function () {
    if (stale.has(arguments[0]) || stale.has(arguments[arguments.length - 1])) stale.set(this.canvas, 0);
    return original.apply(this, arguments);
  };
}

/** A texture needs its size, but the picture need not be decoded and sent to the GPU process. */
function skippableUpload(original) {
  return function (target, level, internalFormat, format, type, image) {
    const isPicture = arguments.length === 6 && image?.naturalWidth > 0 && image.complete;
    if (!isPicture || !skips(this)) return original.apply(this, arguments);
    original.call(this, target, level, internalFormat, image.naturalWidth, image.naturalHeight, 0, format, type, null);
  };
}

export function installPaint(win) {
  const readsItself = reading((canvas) => canvas);
  const readsItsCanvas = reading((context) => context.canvas);
  const readsItsArgument = reading((_, args) => args[0]);
  for (const { prototype } of [win.CanvasRenderingContext2D, win.OffscreenCanvasRenderingContext2D]) {
    const clear = clearer(prototype);
    for (const name of DRAWING)
      wrap(prototype, name, (original) => (name === "drawImage" ? skippableImage : skippable)(original, clear));
    wrap(prototype, "getImageData", readsItsCanvas);
    // A pattern can go on to any other context.
    wrap(
      prototype,
      "createPattern",
      (original) =>
        function () {
          return (paint.skipping === "all" ? original : readsItsArgument(original)).apply(this, arguments);
        },
    );
  }
  const wrapped = new native.Set();
  // WebGL's prototypes are large, and the browser builds each only when it is first touched.
  const wrappingWebGl = (getContext) =>
    function () {
      const context = getContext.apply(this, arguments);
      const prototype = context?.drawArrays && Object.getPrototypeOf(context);
      if (!prototype || wrapped.has(prototype)) return context;
      wrapped.add(prototype);
      for (const name of GL_DRAWING) wrap(prototype, name, skippable);
      wrap(prototype, "texImage2D", skippableUpload);
      for (const name of ["texImage2D", "texSubImage2D"]) wrap(prototype, name, copying);
      for (const name of GL_READING) wrap(prototype, name, readsItsCanvas);
      return context;
    };
  for (const { prototype } of [win.HTMLCanvasElement, win.OffscreenCanvas])
    wrap(prototype, "getContext", wrappingWebGl);
  for (const name of ["toDataURL", "toBlob", "captureStream"]) wrap(win.HTMLCanvasElement.prototype, name, readsItself);
  for (const name of ["convertToBlob", "transferToImageBitmap"]) wrap(win.OffscreenCanvas.prototype, name, readsItself);
  wrap(win, "createImageBitmap", readsItsArgument);
}
