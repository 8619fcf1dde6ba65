// The `canvas2d` perception: what is on the page's 2D canvases, as the draw calls that put it there.

import { native, wrap, wrapAccessor } from "../natives.js";
import { clock } from "../time/clock.js";
import { largest, shownCanvases } from "./canvases.js";

const MAX_DRAWS = 2000;
const TRANSFORMS = ["translate", "scale", "rotate", "transform", "setTransform", "resetTransform", "restore", "reset"];

const surfaces = new native.WeakMap();
const names = new native.WeakMap();
let unnamed = 0;

const round = (value) => Math.round(value * 100) / 100;

function surfaceOf(canvas) {
  let surface = surfaces.get(canvas);
  if (!surface) surfaces.set(canvas, (surface = { canvas, draws: [], matrix: null, frame: -1, older: 0, area: 0 }));
  return surface;
}

function nameOf(image) {
  if (!names.has(image)) {
    const file = /^https?:.*\/([^/?#]+)/.exec(image.src?.split("?")[0] ?? "");
    names.set(image, file ? file[1] : `image-${++unnamed}`);
  }
  return names.get(image);
}

/** Gives `draw` the box that a rectangle covers on the canvas, and its angle and flip if it has them. */
function place(context, draw, x, y, width, height) {
  const surface = surfaceOf(context.canvas);
  if (!surface.matrix) {
    const { a, b, c, d, e, f } = context.getTransform();
    surface.matrix = { a, b, c, d, e, f };
  }
  const { a, b, c, d, e, f } = surface.matrix;
  const [middleX, middleY] = [+x + width / 2, +y + height / 2];
  const w = Math.abs(a * width) + Math.abs(c * height);
  const h = Math.abs(b * width) + Math.abs(d * height);
  draw.x = round(a * middleX + c * middleY + e - w / 2);
  draw.y = round(b * middleX + d * middleY + f - h / 2);
  draw.w = round(w);
  draw.h = round(h);
  const flipped = a * d - b * c < 0;
  const angle = round((Math.atan2(flipped ? -b : b, flipped ? -a : a) * 180) / Math.PI);
  if (angle) draw.angle = angle;
  if (flipped) draw.flipped = true;
  return draw;
}

function erase({ canvas }, { x, y, w, h }) {
  const surface = surfaceOf(canvas);
  const covered = (draw) =>
    Math.max(draw.x, 0) >= x &&
    Math.max(draw.y, 0) >= y &&
    Math.min(draw.x + draw.w, canvas.width) <= x + w &&
    Math.min(draw.y + draw.h, canvas.height) <= y + h;
  if (covered({ x: 0, y: 0, w: Infinity, h: Infinity })) {
    surface.draws = [];
    surface.older = 0;
    return;
  }
  surface.older -= surface.draws.slice(0, surface.older).filter(covered).length;
  surface.draws = surface.draws.filter((draw) => !covered(draw));
}

/** Draws stay until they are erased, or until a later frame has drawn as much as the canvas holds. */
function record(context, draw) {
  const surface = surfaceOf(context.canvas);
  const alpha = context.globalAlpha;
  if (!(draw.w + draw.h > 0) || alpha === 0) return;
  if (alpha < 1) draw.alpha = round(alpha);
  if (surface.frame !== clock.frame)
    Object.assign(surface, { frame: clock.frame, older: surface.draws.length, area: 0 });
  surface.draws.push(draw);
  if (surface.older > 0) {
    surface.area += draw.w * draw.h;
    if (surface.area >= surface.canvas.width * surface.canvas.height) {
      surface.draws.splice(0, surface.older);
      surface.older = 0;
    }
  }
  if (surface.draws.length > MAX_DRAWS) {
    surface.draws.shift();
    surface.older = Math.max(0, surface.older - 1);
  }
}

const colorOf = (style) => (typeof style === "string" ? style : "pattern");

function recordText(context, style, text, x, y) {
  const metrics = context.measureText(text);
  const { actualBoundingBoxLeft: left, actualBoundingBoxAscent: ascent } = metrics;
  const [width, height] = [left + metrics.actualBoundingBoxRight, ascent + metrics.actualBoundingBoxDescent];
  const draw = { kind: "text", text: String(text), color: colorOf(style) };
  record(context, place(context, draw, x - left, y - ascent, width, height));
}

const RECORDERS = {
  drawImage(image, a, b, c, d, e, f, g, h) {
    const cropped = arguments.length >= 9;
    const crop = cropped ? [+a, +b, +c, +d] : [0, 0, image.width, image.height];
    const draw = { kind: "image", image: nameOf(image), crop };
    record(this, cropped ? place(this, draw, e, f, g, h) : place(this, draw, a, b, c ?? crop[2], d ?? crop[3]));
  },
  fillRect(x, y, width, height) {
    const draw = place(this, { kind: "rect", color: colorOf(this.fillStyle) }, x, y, width, height);
    if (draw.color[0] === "#" && this.globalAlpha === 1 && !draw.angle) erase(this, draw);
    record(this, draw);
  },
  strokeRect(x, y, width, height) {
    record(this, place(this, { kind: "rect", color: colorOf(this.strokeStyle), outline: true }, x, y, width, height));
  },
  clearRect(x, y, width, height) {
    erase(this, place(this, {}, x, y, width, height));
  },
  fillText(text, x, y) {
    recordText(this, this.fillStyle, text, x, y);
  },
  strokeText(text, x, y) {
    recordText(this, this.strokeStyle, text, x, y);
  },
};

const before = (hook) => (original) =>
  function () {
    hook.apply(this, arguments);
    return original.apply(this, arguments);
  };

function install(win) {
  const { prototype } = win.CanvasRenderingContext2D;
  for (const [name, recorder] of Object.entries(RECORDERS)) wrap(prototype, name, before(recorder));
  const forgetMatrix = before(function () {
    surfaceOf(this.canvas).matrix = null;
  });
  for (const name of TRANSFORMS) wrap(prototype, name, forgetMatrix);
  const forgetSurface = before(function () {
    surfaces.delete(this);
  });
  for (const name of ["width", "height"]) wrapAccessor(win.HTMLCanvasElement.prototype, name, { set: forgetSurface });
}

export function canvas2d(config, getWindow) {
  return {
    install,
    see() {
      const canvases = shownCanvases(getWindow()).filter((canvas) => surfaces.has(canvas));
      const { width = 0, height = 0 } = largest(canvases) ?? {};
      return { width, height, draws: [].concat(...canvases.map((canvas) => surfaces.get(canvas).draws)) };
    },
  };
}
