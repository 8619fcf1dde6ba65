// The objects in a picture: patches of about one colour, other than the commonest.

import { makeObject } from "./looks.js";

const SHADES = 64;
const SPECK = 2;
const LEVELS = Uint8Array.from({ length: 256 }, (_, channel) => Math.round(channel / 85));
const NAMES = Array.from({ length: SHADES }, (_, at) => `#${[4, 2, 0].map((by) => "05af"[(at >> by) & 3]).join("")}`);

const [SPECKS, PATCHES] = ["speck", "patch"].map((size) => NAMES.map((name) => `${name} ${size}`));
const [PARENT, SHADE, LEFT, RIGHT, TOP, BOTTOM, AREA, RUN_FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7];

let runs;

/** The first word of the look of what is drawn at a point. */
export function colorAt({ data, width, height }, x, y) {
  if (x < 0 || y < 0 || x >= width || y >= height) return null;
  return NAMES[shadeOf(data, 4 * (Math.floor(y) * width + Math.floor(x)))];
}

const shadeOf = (data, at) => (LEVELS[data[at]] << 4) | (LEVELS[data[at + 1]] << 2) | LEVELS[data[at + 2]];

export function pixelObjects({ data, width, height }) {
  if (runs?.length !== RUN_FIELDS * width * height) runs = new Int32Array(RUN_FIELDS * width * height);
  const end = findRuns(data, width, height);
  const areas = new Int32Array(SHADES);
  // A run's root comes before it, so by then that has its own root.
  for (let at = 0; at < end; at += RUN_FIELDS) {
    const root = (runs[at + PARENT] = runs[runs[at + PARENT] + PARENT]);
    areas[runs[at + SHADE]] += runs[at + AREA];
    if (root === at) continue;
    runs[root + LEFT] = Math.min(runs[root + LEFT], runs[at + LEFT]);
    runs[root + RIGHT] = Math.max(runs[root + RIGHT], runs[at + RIGHT]);
    runs[root + BOTTOM] = runs[at + BOTTOM];
    runs[root + AREA] += runs[at + AREA];
  }
  const background = areas.indexOf(Math.max(...areas));
  const objects = [];
  for (let at = 0; at < end; at += RUN_FIELDS) {
    if (runs[at + PARENT] !== at || runs[at + SHADE] === background) continue;
    const look = (runs[at + AREA] <= SPECK ? SPECKS : PATCHES)[runs[at + SHADE]];
    const left = runs[at + LEFT];
    const top = runs[at + TOP];
    objects.push(makeObject(look, undefined, left, top, runs[at + RIGHT] - left, runs[at + BOTTOM] - top));
  }
  return objects;
}

/** Fills `runs` with each row's stretches of one shade, joined to those that they touch above. Gives where they end. */
function findRuns(data, width, height) {
  const words = new Int32Array(data.buffer, data.byteOffset, width * height);
  let end = 0;
  let above = 0;
  for (let y = 0; y < height; y++) {
    const rowStart = end;
    for (let x = 0, left = 0, shade = shadeOf(data, 4 * y * width); x < width;) {
      while (x + 1 < width && words[y * width + x + 1] === words[y * width + x]) x++;
      const next = ++x < width ? shadeOf(data, 4 * (y * width + x)) : -1;
      if (next === shade) continue;
      runs[end + PARENT] = end;
      runs[end + SHADE] = shade;
      runs[end + LEFT] = left;
      runs[end + RIGHT] = x;
      runs[end + TOP] = y;
      runs[end + BOTTOM] = y + 1;
      runs[end + AREA] = x - left;
      while (above < rowStart && runs[above + RIGHT] <= left) above += RUN_FIELDS;
      for (let other = above; other < rowStart && runs[other + LEFT] < x; other += RUN_FIELDS) {
        if (runs[other + SHADE] === shade) join(other, end);
      }
      end += RUN_FIELDS;
      left = x;
      shade = next;
    }
    above = rowStart;
  }
  return end;
}

function join(first, second) {
  const a = rootOf(first);
  const b = rootOf(second);
  runs[Math.max(a, b) + PARENT] = Math.min(a, b);
}

function rootOf(run) {
  while (runs[run + PARENT] !== run) run = runs[run + PARENT];
  return run;
}
