// The objects in a picture: patches of about one colour, other than the commonest.

import { makeObject } from "./looks.js";

const SHADES = 64;
const SPECK = 2;
const LEVELS = Uint8Array.from({ length: 256 }, (_, channel) => Math.round(channel / 85));
const NAMES = Array.from({ length: SHADES }, (_, at) => `#${[4, 2, 0].map((by) => "05af"[(at >> by) & 3]).join("")}`);

let shades, unseen, queue;

/** The first word of the look of what is drawn at a point. */
export function colorAt({ data, width, height }, x, y) {
  if (x < 0 || y < 0 || x >= width || y >= height) return null;
  return NAMES[shadeOf(data, 4 * (Math.floor(y) * width + Math.floor(x)))];
}

const shadeOf = (data, at) => (LEVELS[data[at]] << 4) | (LEVELS[data[at + 1]] << 2) | LEVELS[data[at + 2]];

export function pixelObjects({ data, width, height }) {
  const count = width * height;
  if (shades?.length !== count) [shades, unseen, queue] = [Uint8Array, Uint8Array, Int32Array].map((A) => new A(count));
  const areas = new Int32Array(SHADES);
  for (let at = 0; at < count; at++) areas[(shades[at] = shadeOf(data, 4 * at))]++;
  const background = areas.indexOf(Math.max(...areas));
  unseen.fill(1);
  const objects = [];
  for (let at = 0; at < count; at++) if (unseen[at] && shades[at] !== background) objects.push(patch(at, width, count));
  return objects;
}

function patch(first, width, count) {
  const shade = shades[first];
  let left = width;
  let right = 0;
  let last = first;
  let end = 0;
  queue[end++] = first;
  unseen[first] = 0;
  for (let next = 0; next < end; next++) {
    const at = queue[next];
    const x = at % width;
    if (x < left) left = x;
    if (x > right) right = x;
    if (at > last) last = at;
    for (let side = 0; side < 4; side++) {
      const to =
        side === 0
          ? x
            ? at - 1
            : -1
          : side === 1
            ? x + 1 < width
              ? at + 1
              : -1
            : side === 2
              ? at - width
              : at + width;
      if (to < 0 || to >= count || !unseen[to] || shades[to] !== shade) continue;
      unseen[to] = 0;
      queue[end++] = to;
    }
  }
  const top = Math.floor(first / width);
  const look = `${NAMES[shade]} ${end <= SPECK ? "speck" : "patch"}`;
  return makeObject(look, undefined, left, top, right - left + 1, Math.floor(last / width) - top + 1);
}
