// Paths, as lists of parts: { shape, points: [x, y, x, y, ...] }. A curve is kept as points along it.

import { native } from "../natives.js";
import { boxAround, round } from "./geometry.js";

const MAX_POINTS = 16;
const MAX_PARTS = 2000;
const MAX_PART_LENGTH = 4096;
const CURVE_STEPS = 8;
const TURN = 2 * Math.PI;
const MAX_SVG_PATHS = 4096;

const svgPoints = new native.Map();

function add(path, { a, b, c, d, e, f }, x, y, shape) {
  if (!path.length) begin(path);
  const part = path[path.length - 1];
  if (part.points.length < MAX_PART_LENGTH) part.points.push(a * x + c * y + e, b * x + d * y + f);
  if (shape) part.shape = shape;
  else if (part.shape === "circle" || part.shape === "rect") part.shape = part.shape === "rect" ? "lines" : "curve";
}

function begin(path) {
  if (path.length >= MAX_PARTS) path.shift();
  path.push({ shape: "lines", points: [] });
}

function rect(path, matrix, x, y, width, height) {
  begin(path);
  for (const [right, down] of [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ])
    add(path, matrix, +x + right * width, +y + down * height, "rect");
  begin(path);
}

function ellipse(path, matrix, x, y, radiusX, radiusY, rotation, start, end, backwards) {
  const whole = Math.abs(end - start) >= TURN - 0.01;
  const sweep = whole ? TURN : (((backwards ? start - end : end - start) % TURN) + TURN) % TURN;
  const from = whole ? 0 : +(backwards ? end : start);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  if (whole) begin(path);
  const at = (angle) => {
    const [along, across] = [radiusX * Math.cos(angle), radiusY * Math.sin(angle)];
    add(path, matrix, +x + along * cos - across * sin, +y + along * sin + across * cos, whole ? "circle" : "curve");
  };
  // Steps of an eighth of a turn take in the extremes of an upright arc. A turned one needs finer steps.
  const step = TURN / (matrix.b || rotation ? 32 : 8);
  const first = Math.ceil(from / step);
  at(from);
  for (let index = 0; index <= 32 && (first + index) * step < from + sweep; index++) at((first + index) * step);
  at(from + sweep);
}

/** A Bézier curve from the path's last point, through control points given as x, y, x, y, ... */
function curve(path, matrix, ...controls) {
  for (let at = 0; at < controls.length; at += 2) add(path, matrix, controls[at], controls[at + 1], "curve");
  const { points } = path[path.length - 1];
  const hull = points.splice(-controls.length - 2);
  for (let step = 0; step <= CURVE_STEPS; step++) {
    const between = hull.slice();
    for (let left = between.length - 2; left > 0; left -= 2)
      for (let at = 0; at < left; at++) between[at] += ((between[at + 2] - between[at]) * step) / CURVE_STEPS;
    points.push(between[0], between[1]);
  }
}

/** The methods that a context and a Path2D share, as `(path, matrix, ...arguments)`. */
export const PATH_BUILDERS = {
  moveTo(path, matrix, x, y) {
    begin(path);
    add(path, matrix, x, y);
  },
  lineTo: (path, matrix, x, y) => add(path, matrix, x, y),
  arcTo: (path, matrix, x, y) => add(path, matrix, x, y, "curve"),
  arc: (path, matrix, x, y, radius, start, end, backwards) =>
    ellipse(path, matrix, x, y, radius, radius, 0, start, end, backwards),
  ellipse,
  rect,
  roundRect: rect,
  quadraticCurveTo: curve,
  bezierCurveTo: curve,
};

export function transformed(path, matrix) {
  const copy = [];
  for (const { shape, points } of path) {
    begin(copy);
    for (let at = 0; at < points.length; at += 2) add(copy, matrix, points[at], points[at + 1], shape);
  }
  return copy;
}

/** The path of SVG path data, as one curve. Measuring takes milliseconds, and games make the same on every frame. */
export function svgPath(data) {
  if (!svgPoints.has(data)) {
    if (svgPoints.size >= MAX_SVG_PATHS) svgPoints.clear();
    svgPoints.set(data, pointsAlong(data));
  }
  return [{ shape: "curve", points: svgPoints.get(data).slice() }];
}

function pointsAlong(data) {
  const holder = native.createElement("div");
  holder.innerHTML = "<svg><path/></svg>";
  const element = holder.querySelector("path");
  element.setAttribute("d", data);
  const [length, steps, points] = [element.getTotalLength(), 8 * CURVE_STEPS, []];
  for (let step = 0; length > 0 && step <= steps; step++) {
    const { x, y } = element.getPointAtLength((length * step) / steps);
    points.push(x, y);
  }
  return points;
}

/** One draw for each part, since games often fill all their dots or bullets at once. */
export function pathDraws(path, color, outline) {
  const draws = [];
  for (const { shape, points } of path) {
    if (points.length < 4) continue;
    const { x, y, w, h } = boxAround(points);
    const draw = { kind: "path", shape, color, x: round(x), y: round(y), w: round(w), h: round(h) };
    if (outline) draw.outline = true;
    if (shape === "lines" && points.length <= 2 * MAX_POINTS) {
      draw.points = [];
      for (let at = 0; at < points.length; at += 2) draw.points.push([round(points[at]), round(points[at + 1])]);
    }
    draws.push(draw);
  }
  return draws;
}
