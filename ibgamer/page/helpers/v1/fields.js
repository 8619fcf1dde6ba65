// The objects in the fields of a `read`: points, boxes and boards. Any other number is an object on the x axis.

import { makeObject, rowObjects, word } from "./looks.js";

const MAX_DEPTH = 4;
const MIN_BOARD = 5;
const BOX_FIELDS = new Set("x y z w h width height radius r left top right bottom".split(" "));

const isNumber = Number.isFinite;
const isBoard = (rows) =>
  rows.length >= MIN_BOARD &&
  rows.every((row) => row?.length >= MIN_BOARD && row.length === rows[0].length && typeof row[0] !== "object");

/** A look is the field's path, and then "item" for one of a list, with "first" after that for a list's first point. */
export function fieldObjects(raw) {
  const objects = [];

  function visit(value, path, rest, id, depth) {
    if (isNumber(value)) return rest || objects.push(makeObject(`number ${path}`, path, value, 0, 0, 0));
    if (!value || typeof value !== "object" || depth > MAX_DEPTH) return;
    const box = boxOf(value);
    if (box) objects.push(makeObject(path + rest, id, ...box));
    if (!Array.isArray(value)) {
      for (const key of Object.keys(value)) {
        const inner = depth ? `${path}.${word(key)}` : word(key);
        if (!box || !BOX_FIELDS.has(key)) visit(value[key], inner, rest, rest ? undefined : inner, depth + 1);
      }
    } else if (isBoard(value)) {
      const empty = (cell) => !cell || cell === "." || cell === " " || cell === "0";
      objects.push(...rowObjects(value, (cell) => (empty(cell) ? null : `${path} cell ${word(cell)}`), 0, 0, 1, 1));
    } else if (!box) {
      value.forEach((item, at) => {
        const isPoint = item?.length === 2;
        visit(item, path, isPoint && !at ? " item first" : " item", isPoint ? `${path} ${at}` : item?.id, depth + 1);
      });
    }
  }

  visit(raw, "read", "", "read", 0);
  return objects;
}

/** [left, top, width, height], if the value is a point or a box. A bare point fills one cell. */
function boxOf(value) {
  if (Array.isArray(value)) {
    if (!value.every(isNumber)) return null;
    return value.length === 4 ? value : value.length === 2 ? [...value, 1, 1] : null;
  }
  const { left, top, right, bottom } = value;
  if ([left, top, right, bottom].every(isNumber)) return [left, top, right - left, bottom - top];
  if (!isNumber(value.x) && !isNumber(value.y)) return null;
  const [x, y, radius] = [value.x ?? 0, value.y ?? -(value.z ?? 0), value.radius ?? value.r];
  if (isNumber(radius)) return [x - radius, y - radius, 2 * radius, 2 * radius];
  const [w, h] = [value.w ?? value.width, value.h ?? value.height];
  const box = [x, y, w ?? h ?? 1, h ?? w ?? 1];
  return box.every(isNumber) ? box : null;
}
