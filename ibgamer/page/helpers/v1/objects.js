// The objects in a raw input, whatever its perception.
//
// An object is {look, id, x, y, w, h, angle}, where x and y are its centre. Its `look` is words, from the general to
// the particular, such as "sprites.png 24x36 0,60". Objects with the same first word may be frames of one animation.
// Where a physics engine tells it, `speed` is [x, y] in units a second. A text's own characters are its `text`.

import { lookOf } from "./drawn.js";
import { fieldObjects } from "./fields.js";
import { makeObject, rowObjects } from "./looks.js";
import { joinMosaics } from "./mosaics.js";
import { pixelObjects } from "./pixels.js";

const UNSEEN_ALPHA = 0.1;
const LEAST_CELLS = 100;
const COVERING = 0.9;

/** Every object, back to front, in the raw input's own units. */
export function objectsIn(raw) {
  if (raw?.data instanceof Uint8ClampedArray) return pixelObjects(raw);
  const entries = raw?.width >= 0 ? (raw.draws ?? raw.objects) : null;
  if (!Array.isArray(entries)) return fieldObjects(raw);
  const objects = (raw.tilemaps ?? []).flatMap(tileObjects);
  const parents = new Set(raw.draws ? [] : entries.map((entry) => entry.parent));
  const sizes = new Map();
  for (const entry of entries) if (entry.tag) sizes.set(sizeOf(entry), (sizes.get(sizeOf(entry)) ?? 0) + 1);
  for (const entry of raw.draws ? joinMosaics(uncovered(raw), Math.max(raw.width, raw.height)) : entries) {
    const { x, y, w, h } = entry.body ?? entry;
    const isBare = entry.tag && !(entry.image ?? entry.color ?? entry.text) && (parents.has(entry.id) || !w || !h);
    if (!(w > 0 || h > 0) || entry.alpha < UNSEEN_ALPHA || isBare) continue;
    const id = entry.instance === undefined ? entry.id : `${entry.id} ${entry.instance}`;
    // A grid of elements shows movement as a canvas does, by which cells have a look.
    const isCell = Boolean(entry.tag) && sizes.get(sizeOf(entry)) >= LEAST_CELLS;
    const angle = entry.angle ?? bearing(entry.points);
    objects.push(makeObject(lookOf(entry, isCell), isCell ? undefined : id, x, y, w, h, angle));
    if (entry.text) objects.at(-1).text = String(entry.text);
    if (entry.vx || entry.vy) objects.at(-1).speed = [entry.vx ?? 0, entry.vy ?? 0];
  }
  return objects;
}

/** A game may paint tiles over its last frame, and never clear the canvas. What lay across their seams is still listed. */
function uncovered({ draws, width, height }) {
  for (let at = draws.length - 1, area = 0; at > 0; at--) {
    const [it, before] = [draws[at], draws[at - 1]];
    const isTile = it.kind === "rect" && !it.outline && !(it.alpha < 1) && it.color?.[0] === "#";
    area = isTile ? area + it.w * it.h : 0;
    if (before.kind === "rect" && before.w === it.w && before.h === it.h) continue;
    if (area > COVERING * width * height) return draws.slice(at);
    area = 0;
  }
  return draws;
}

const sizeOf = ({ w, h }) => Math.round(w) * 4096 + Math.round(h);

function tileObjects({ tiles, solid, x, y, w, h }) {
  const look = (tile) => (tile < 0 ? null : solid?.includes(tile) ? "tile solid" : `tile other ${tile}`);
  return rowObjects(tiles, look, x, y, w, h);
}

/** A polygon has no angle of its own, so it is taken to face its first corner. */
function bearing(points) {
  if (!(points?.length > 2)) return 0;
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return Math.round((Math.atan2(points[0][1] - mean(1), points[0][0] - mean(0)) * 180) / Math.PI);
}
