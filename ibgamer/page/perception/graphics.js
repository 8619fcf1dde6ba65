// The figures of a Graphics object, in Pixi and in Phaser 2, which is built on it.

import { boxAround, enclose } from "./geometry.js";
import { hex, keep } from "./scene.js";

// As Pixi 1 to 7, Phaser 2 and Pixi 8 call them.
const ELLIPSES = [3, 16, "ellipse"];

function outline(figure) {
  const { x, y, width, height, radius, points, type } = figure;
  if (type === "triangle") return ["lines", boxAround([x, y, figure.x2, figure.y2, figure.x3, figure.y3])];
  if (points) return ["lines", boxAround(points[0]?.x === undefined ? points : points.flatMap((p) => [p.x, p.y]))];
  if (width !== undefined && !ELLIPSES.includes(type)) return ["rect", { x, y, w: width, h: height }];
  const [across, down] = [figure.halfWidth ?? width ?? radius, figure.halfHeight ?? height ?? radius];
  return ["circle", { x: x - across, y: y - down, w: 2 * across, h: 2 * down }];
}

/** Adds one figure, as a copy of `object`, and returns it. */
export function addFigure(scene, object, alpha, matrix, figure, color, filled) {
  const [shape, { x, y, w, h }] = outline(figure);
  const copy = enclose({ ...object, kind: "shape", shape, color: hex(color) }, matrix, x, y, w, h);
  if (!filled) copy.outline = true;
  keep(scene, copy, alpha);
  return copy;
}
