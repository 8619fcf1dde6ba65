// For the probe: a summary of a screen, by which one screen can be told from another whatever draws it.
// A kind is a sort of thing on show, such as a sprite or a shape of one colour. A mark is a kind in one cell of a grid.

import { native } from "../natives.js";

const CELLS_ACROSS = 8;
const MAX_KINDS = 150;
const FAINT = 0.4;
const COLOR_BITS = 0xe0e0e0;

function hashOf(text) {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash >>> 8;
}

const cellOf = (fraction) => Math.max(0, Math.min(CELLS_ACROSS - 1, Math.floor(fraction * CELLS_ACROSS) || 0));

function kindOf({ kind, shape, tag, name, classes, image, frame, crop, color, w, h }) {
  const size = kind === "image" ? "" : Math.round(Math.log2(w + h + 1));
  return `${kind} ${shape} ${tag} ${name} ${classes} ${image} ${frame} ${crop} ${color?.slice(0, 16)} ${size}`;
}

/** Its `value` is the marks, and how many things each has. A mark's kind is `Math.floor(mark / CELLS_ACROSS ** 2)`. */
export function makeMarks() {
  const [counts, kinds] = [new native.Map(), new native.Map()];

  function add(kind, x, y) {
    if (!kinds.has(kind) && kinds.size >= MAX_KINDS) return;
    if (!kinds.has(kind)) kinds.set(kind, typeof kind === "number" ? kind : hashOf(kind));
    const mark = (kinds.get(kind) * CELLS_ACROSS + cellOf(y)) * CELLS_ACROSS + cellOf(x);
    counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }

  return {
    addText: (text, [x, y]) => add(text.replace(/\d+/g, "0").slice(0, 16), x, y),
    addThings({ draws, objects, width, height }) {
      const things = draws ?? objects;
      // What is drawn last is on top, and says most about the screen.
      for (let at = things.length - 1; at >= 0; at--) {
        const { kind, x, y, w, h, alpha } = things[at];
        if (kind !== "text" && !(alpha < FAINT)) add(kindOf(things[at]), (x + w / 2) / width, (y + h / 2) / height);
      }
    },
    addPixels({ data, width, height }) {
      for (let at = 0; at < width * height; at++) {
        const color = ((data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]) & COLOR_BITS;
        add(color, (at % width) / width, at / width / height);
      }
    },
    value: () => [[...counts.keys()], [...counts.values()]],
  };
}
