// Painting is most of a frame's cost, and nobody looks at most episodes, so it can be skipped. If the game then reads
// pixels that it would have painted, `paint.missed` is set, and the host plays the episode again with paint.

import { native, wrap } from "./natives.js";

export const DRAWING = ["drawImage", "fillRect", "strokeRect", "clearRect", "fillText", "strokeText", "fill", "stroke"];
const GL_DRAWING = ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];

export const paint = { skipping: false, missed: false };

const stale = new native.WeakMap();

/** Our own reads of a canvas are not the game's. */
export const readPixels = CanvasRenderingContext2D.prototype.getImageData;
export const drawImage = CanvasRenderingContext2D.prototype.drawImage;

function skippable(original) {
  return function () {
    if (!paint.skipping) return original.apply(this, arguments);
    stale.set(this.canvas, true);
  };
}

/** Wraps a method that turns pixels into values. `sourceOf(receiver, args)` gives the canvas that it reads. */
function reading(sourceOf) {
  return (original) =>
    function () {
      if (stale.has(sourceOf(this, arguments))) paint.missed = true;
      return original.apply(this, arguments);
    };
}

export function installPaint(win) {
  const readsItself = reading((canvas) => canvas);
  const readsItsCanvas = reading((context) => context.canvas);
  const readsItsArgument = reading((_, args) => args[0]);
  for (const { prototype } of [win.CanvasRenderingContext2D, win.OffscreenCanvasRenderingContext2D]) {
    for (const name of DRAWING) wrap(prototype, name, skippable);
    wrap(prototype, "getImageData", readsItsCanvas);
  }
  for (const { prototype } of [win.WebGLRenderingContext, win.WebGL2RenderingContext]) {
    for (const name of GL_DRAWING) wrap(prototype, name, skippable);
    wrap(prototype, "readPixels", readsItsCanvas);
  }
  for (const name of ["toDataURL", "toBlob", "captureStream"]) wrap(win.HTMLCanvasElement.prototype, name, readsItself);
  for (const name of ["convertToBlob", "transferToImageBitmap"]) wrap(win.OffscreenCanvas.prototype, name, readsItself);
  wrap(win, "createImageBitmap", readsItsArgument);
}
