// What each 2D canvas holds, as the draws that are still to be seen on it.

import { native } from "../natives.js";
import { clock } from "../time/clock.js";
import { spell } from "./bitmap_text.js";
import { enclose, multiply, orient, overlaps, pose, round } from "./geometry.js";

export const MAX_DRAWS = 2000;
// A buffer may hold a whole level, of which the screen shows a part.
const MAX_BUFFER_DRAWS = 8000;
// Each opaque rectangle is compared with every draw before it, which a frame of thousands of tiles cannot afford.
const COMPARISONS_A_FRAME = 200_000;
const LARGE_SHARE = 1 / 64;

export const surfaces = new native.WeakMap();

export function surfaceOf(canvas) {
  let surface = surfaces.get(canvas);
  if (!surface) surfaces.set(canvas, (surface = blank({})));
  return surface;
}

export const blank = (surface) =>
  Object.assign(surface, { draws: [], path: [], matrix: null, frame: -1, older: 0, area: 0 });

/** Whether to look for what an opaque rectangle covers. */
export function mayErase(canvas, { w, h }) {
  const surface = surfaceOf(canvas);
  if (surface.comparedIn !== clock.frame) Object.assign(surface, { comparedIn: clock.frame, comparisons: 0 });
  surface.comparisons += surface.draws.length;
  return surface.comparisons <= COMPARISONS_A_FRAME || w * h >= LARGE_SHARE * canvas.width * canvas.height;
}

export function erase(canvas, { x, y, w, h }) {
  const surface = surfaceOf(canvas);
  const { width, height } = canvas;
  const { draws, older } = surface;
  const everything = x <= 0 && y <= 0 && x + w >= width && y + h >= height;
  let kept = 0;
  for (let at = 0; at < draws.length; at++) {
    const draw = draws[at];
    const covered =
      everything ||
      (Math.max(draw.x, 0) >= x &&
        Math.max(draw.y, 0) >= y &&
        Math.min(draw.x + draw.w, width) <= x + w &&
        Math.min(draw.y + draw.h, height) <= y + h);
    if (!covered) draws[kept++] = draw;
    else if (at < older) surface.older--;
  }
  draws.length = kept;
}

/** Draws stay until they are erased, or until a later frame has drawn as much as the canvas holds. */
export function record(context, draw, copied = false) {
  const { canvas } = context;
  const surface = surfaceOf(canvas);
  const alpha = context.globalAlpha * (draw.alpha ?? 1);
  if (!(draw.w + draw.h > 0) || alpha === 0) return;
  if (alpha < 1) draw.alpha = round(alpha);
  if (surface.frame !== clock.frame)
    Object.assign(surface, { frame: clock.frame, older: surface.draws.length, area: 0 });
  if (!copied) spell(draw);
  surface.draws.push(draw);
  if (surface.older > 0) {
    // A long diagonal line has a large box, and covers next to nothing.
    if (!(draw.kind === "path" && draw.outline)) surface.area += draw.w * draw.h;
    if (surface.area >= canvas.width * canvas.height) {
      surface.draws.splice(0, surface.older);
      surface.older = 0;
    }
  }
  if (surface.draws.length > MAX_DRAWS && (canvas.isConnected || surface.draws.length > MAX_BUFFER_DRAWS)) {
    surface.draws.shift();
    surface.older = Math.max(0, surface.older - 1);
  }
}

/** A copy of `draw`, as it lands on another canvas under `matrix`. */
export function moved(draw, matrix) {
  const { angle = 0, flipped, ...copy } = draw;
  enclose(copy, matrix, draw.x, draw.y, draw.w, draw.h);
  const { a, b, c, d, e, f } = matrix;
  if (draw.points) copy.points = draw.points.map(([x, y]) => [round(a * x + c * y + e), round(b * x + d * y + f)]);
  if (draw.kind === "path") return copy;
  return orient(copy, multiply(matrix, pose(0, 0, (angle * Math.PI) / 180, flipped ? -1 : 1)));
}

/** The part of an upright image or rectangle that lies in an area. Other draws are kept whole. */
function clipped(draw, [x, y, width, height]) {
  if (draw.angle || !(draw.crop || draw.kind === "rect")) return draw;
  const [left, top] = [Math.max(draw.x, x), Math.max(draw.y, y)];
  const [w, h] = [Math.min(draw.x + draw.w, x + width) - left, Math.min(draw.y + draw.h, y + height) - top];
  if (w === draw.w && h === draw.h) return draw;
  const part = { ...draw, x: left, y: top, w, h };
  if (draw.crop) {
    const [cropX, cropY, cropWidth, cropHeight] = draw.crop;
    const [scaleX, scaleY] = [cropWidth / draw.w, cropHeight / draw.h];
    const skipped = draw.flipped ? draw.x + draw.w - left - w : left - draw.x;
    part.crop = [cropX + skipped * scaleX, cropY + (top - draw.y) * scaleY, w * scaleX, h * scaleY].map(round);
  }
  return part;
}

/** Records the `draws` within `crop` of a buffer again, where `matrix` puts them on this context's canvas. */
export function recordBuffer(context, draws, crop, matrix) {
  const { width, height } = context.canvas;
  const [x, y, w, h] = crop;
  for (const draw of draws.filter((draw) => overlaps(draw, x, y, w, h))) {
    const copy = moved(clipped(draw, crop), matrix);
    if (overlaps(copy, 0, 0, width, height)) record(context, copy, true);
  }
}
