// The `canvas2d` perception: what is on the page's 2D canvases, as the draw calls that put it there.

import { native, wrap, wrapAccessor } from "../natives.js";
import { contentBox, largest, shownCanvases } from "./canvases.js";
import { IDENTITY, multiply, place, pose } from "./geometry.js";
import { before, whenDone } from "./hooks.js";
import { installImages, nameOfImage, nameOfPixels } from "./images.js";
import { PATH_BUILDERS, pathDraws, svgPath, transformed } from "./paths.js";
import { MAX_DRAWS, blank, erase, mayErase, moved, record, recordBuffer, surfaceOf, surfaces } from "./surfaces.js";

const TRANSFORMS = ["translate", "scale", "rotate", "transform", "setTransform", "resetTransform", "restore"];

const paths = new native.WeakMap();

function pathOf(path2d) {
  if (!paths.has(path2d)) paths.set(path2d, []);
  return paths.get(path2d);
}

function matrixOf(context) {
  const surface = surfaceOf(context.canvas);
  if (!surface.matrix) {
    const { a, b, c, d, e, f } = context.getTransform();
    surface.matrix = { a, b, c, d, e, f };
  }
  return surface.matrix;
}

const colorOf = (style) => (typeof style === "string" ? style : "pattern");

function recordText(context, style, text, x, y) {
  const metrics = context.measureText(text);
  const { actualBoundingBoxLeft: left, actualBoundingBoxAscent: ascent } = metrics;
  const [width, height] = [left + metrics.actualBoundingBoxRight, ascent + metrics.actualBoundingBoxDescent];
  const draw = { kind: "text", text: String(text), color: colorOf(style) };
  record(context, place(draw, matrixOf(context), x - left, y - ascent, width, height));
}

function recordPath(context, given, style, outline) {
  const path = paths.has(given) ? transformed(pathOf(given), matrixOf(context)) : surfaceOf(context.canvas).path;
  for (const draw of pathDraws(path, colorOf(style), outline)) record(context, draw);
}

function recordImage(context, image, crop, x, y, width, height) {
  const buffer = surfaces.get(image);
  const matrix = matrixOf(context);
  if (!buffer)
    return record(context, place({ kind: "image", image: nameOfImage(image), crop }, matrix, x, y, width, height));
  const fit = pose(+x, +y, 0, width / crop[2], height / crop[3], crop[0], crop[1]);
  recordBuffer(context, buffer.draws, crop, multiply(matrix, fit));
}

const RECORDERS = {
  drawImage(image, a, b, c, d, e, f, g, h) {
    if (!image) return;
    if (arguments.length >= 9) return recordImage(this, image, [+a, +b, +c, +d], e, f, g, h);
    recordImage(this, image, [0, 0, image.width, image.height], a, b, c ?? image.width, d ?? image.height);
  },
  putImageData(pixels, x, y) {
    const { width, height } = pixels;
    const draw = { kind: "image", image: nameOfPixels(pixels), crop: [0, 0, width, height] };
    erase(this.canvas, place(draw, IDENTITY, x, y, width, height));
    record({ canvas: this.canvas, globalAlpha: 1 }, draw);
  },
  fillRect(x, y, width, height) {
    const draw = place({ kind: "rect", color: colorOf(this.fillStyle) }, matrixOf(this), x, y, width, height);
    const opaque = draw.color[0] === "#" && this.globalAlpha === 1 && this.globalCompositeOperation === "source-over";
    if (opaque && !draw.angle && mayErase(this.canvas, draw)) erase(this.canvas, draw);
    record(this, draw);
  },
  strokeRect(x, y, width, height) {
    const draw = { kind: "rect", color: colorOf(this.strokeStyle), outline: true };
    record(this, place(draw, matrixOf(this), x, y, width, height));
  },
  clearRect(x, y, width, height) {
    erase(this.canvas, place({}, matrixOf(this), x, y, width, height));
  },
  fillText(text, x, y) {
    recordText(this, this.fillStyle, text, x, y);
  },
  strokeText(text, x, y) {
    recordText(this, this.strokeStyle, text, x, y);
  },
  beginPath() {
    surfaceOf(this.canvas).path = [];
  },
  fill(path) {
    recordPath(this, path, this.fillStyle, false);
  },
  stroke(path) {
    recordPath(this, path, this.strokeStyle, true);
  },
  reset() {
    blank(surfaceOf(this.canvas));
  },
};

function installContext({ prototype }) {
  for (const [name, recorder] of Object.entries(RECORDERS)) wrap(prototype, name, before(recorder));
  for (const [name, build] of Object.entries(PATH_BUILDERS)) {
    const extend = before(function () {
      build(surfaceOf(this.canvas).path, matrixOf(this), ...arguments);
    });
    wrap(prototype, name, extend);
  }
  const forgetMatrix = before(function () {
    surfaceOf(this.canvas).matrix = null;
  });
  for (const name of TRANSFORMS) wrap(prototype, name, forgetMatrix);
}

function installPath2d(win) {
  const { prototype } = win.Path2D;
  for (const [name, build] of Object.entries(PATH_BUILDERS)) {
    const extend = before(function () {
      build(pathOf(this), IDENTITY, ...arguments);
    });
    wrap(prototype, name, extend);
  }
  const join = before(function (other, matrix) {
    pathOf(this).push(...transformed(pathOf(other), DOMMatrix.fromMatrix(matrix)));
  });
  wrap(prototype, "addPath", join);
  win.Path2D = new Proxy(win.Path2D, {
    construct(target, args, subclass) {
      const [made, [source]] = [Reflect.construct(target, args, subclass), args];
      paths.set(made, typeof source === "string" ? svgPath(source) : transformed(paths.get(source) ?? [], IDENTITY));
      return made;
    },
  });
}

/** Follows draws through the ways in which one canvas's picture becomes another's. */
function installTransfers(win) {
  const copyOf = (source) => ({ ...blank({}), draws: surfaces.get(source).draws.slice() });
  const wipe = before(function () {
    if (surfaces.has(this)) blank(surfaces.get(this));
  });
  for (const { prototype } of [win.HTMLCanvasElement, win.OffscreenCanvas])
    for (const name of ["width", "height"]) wrapAccessor(prototype, name, { set: wipe });
  const handOver = (original) =>
    function () {
      const offscreen = original.call(this);
      surfaces.set(offscreen, surfaceOf(this));
      return offscreen;
    };
  wrap(win.HTMLCanvasElement.prototype, "transferControlToOffscreen", handOver);
  const takeBitmap = (original) =>
    function () {
      const bitmap = original.call(this);
      if (surfaces.has(this)) surfaces.set(bitmap, copyOf(this));
      erase(this, { x: 0, y: 0, w: Infinity, h: Infinity });
      return bitmap;
    };
  wrap(win.OffscreenCanvas.prototype, "transferToImageBitmap", takeBitmap);
  const showBitmap = before(function (bitmap) {
    surfaceOf(this.canvas).draws = surfaces.get(bitmap)?.draws ?? [];
  });
  wrap(win.ImageBitmapRenderingContext.prototype, "transferFromImageBitmap", showBitmap);
  const copyToBitmap = whenDone((source, ...crop) => {
    const copy = surfaces.has(source) && crop.length < 4 && copyOf(source);
    return (bitmap) => copy && surfaces.set(bitmap, copy);
  });
  wrap(win, "createImageBitmap", copyToBitmap);
}

function install(win) {
  installImages(win);
  installContext(win.CanvasRenderingContext2D);
  installContext(win.OffscreenCanvasRenderingContext2D);
  installPath2d(win);
  installTransfers(win);
}

/** The draws of `canvas`, in the pixels of `main`, by where the page puts the two. */
function drawsOn(main, canvas) {
  const { draws } = surfaces.get(canvas);
  if (canvas === main) return draws;
  const [to, from] = [contentBox(main), contentBox(canvas)];
  const toPage = pose(from.x, from.y, 0, from.w / canvas.width, from.h / canvas.height);
  const matrix = multiply(pose(0, 0, 0, main.width / to.w, main.height / to.h, to.x, to.y), toPage);
  return draws.map((draw) => moved(draw, matrix));
}

export function canvas2d(config, getWindow) {
  return {
    install,
    see() {
      const canvases = shownCanvases(getWindow()).filter((canvas) => surfaces.has(canvas));
      const main = largest(canvases);
      const draws = [].concat(...canvases.map((canvas) => drawsOn(main, canvas)));
      return { width: main?.width ?? 0, height: main?.height ?? 0, draws: draws.slice(-MAX_DRAWS) };
    },
  };
}
