// What the readers of each kind of raw input share.

const MAX_WORD = 32;

/** `left` and `top` are the corner of its box. */
export function makeObject(look, id, left, top, w, h, angle = 0) {
  return {
    look,
    id,
    x: left + w / 2,
    y: top + h / 2,
    w,
    h,
    angle,
    text: "",
    vx: 0,
    vy: 0,
    track: 0,
    age: 0,
    speed: null,
    followed: false,
    inScene: null,
  };
}

/** Any text of a page as one word of a look. */
export const word = (text) => String(text).trim().slice(0, MAX_WORD).replace(/\s+/g, "_") || "_";

/** The power of two that is nearest to its shorter side. Bars of any length, and shapes that turn, keep theirs. */
export const sizeWord = (w, h) => `~${2 ** sizeLevel(w, h)}`;
export const sizeLevel = (w, h) => 31 - Math.clz32(Math.max(1, Math.min(w, h)) * Math.SQRT2);

/** One object for each run of like cells in a row. `lookOf(cell)` is null for an empty one. */
export function rowObjects(rows, lookOf, left, top, w, h) {
  const objects = [];
  rows.forEach((cells, row) => {
    let start = 0;
    let look = null;
    for (let column = 0; column <= cells.length; column++) {
      if (column && cells[column] === cells[column - 1]) continue;
      const next = column < cells.length ? lookOf(cells[column]) : null;
      if (next === look) continue;
      if (look) objects.push(makeObject(look, undefined, left + start * w, top + row * h, (column - start) * w, h));
      [start, look] = [column, next];
    }
  });
  return objects;
}
