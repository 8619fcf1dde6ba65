// The raw format that the engine perceptions share: see library/raw_formats/.

import { enclose, multiply, overlaps, place, pose, round } from "./geometry.js";

export const MAX_OBJECTS = 2000;
const MAX_TEXT = 200;
const MAX_TILES_ACROSS = 256;

export const makeScene = (width = 0, height = 0) => ({ width, height, objects: [] });

export const hex = (color) => `#${(color & 0xffffff).toString(16).padStart(6, "0")}`;
export const tintOf = (tint) => (typeof tint === "number" && tint !== 0xffffff ? hex(tint) : undefined);
export const textOf = (text) => String(text).slice(0, MAX_TEXT);
export const nameOf = (name) => (typeof name === "string" && name ? textOf(name) : undefined);

/** Adds an object that has its box, if some of it is on the screen. */
export function keep(scene, object, alpha) {
  if (!(object.w + object.h > 0 && overlaps(object, 0, 0, scene.width, scene.height))) return false;
  if (alpha < 1) object.alpha = round(alpha);
  return scene.objects.length < MAX_OBJECTS && scene.objects.push(object);
}

/** Adds an object that covers the rectangle [x, y, width, height] under `matrix`. */
export const add = (scene, object, alpha, matrix, [x, y, width, height]) =>
  keep(scene, place(object, matrix, x, y, width, height), alpha);

/** The matrix of a rectangle that is mirrored where it stands. */
export function mirrored(matrix, [x, y, width, height], flipX, flipY) {
  if (!flipX && !flipY) return matrix;
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  return multiply(matrix, pose(middleX, middleY, 0, flipX ? -1 : 1, flipY ? -1 : 1, middleX, middleY));
}

export function setVelocity(object, { a, b, c, d }, x, y) {
  object.vx = round(a * x + c * y);
  object.vy = round(b * x + d * y);
}

export const bodyBox = (matrix, x, y, width, height) => enclose({}, matrix, x, y, width, height);

/** The part of a Phaser tile layer that is on the screen. `matrix` places the layer's own pixels. */
export function addTilemap(scene, { name, data }, matrix, tileWidth, tileHeight) {
  const [w, h] = [tileWidth * matrix.a, tileHeight * matrix.d];
  if (!(w > 0 && h > 0) || matrix.b) return;
  const span = (origin, size, screen, count) => {
    const first = Math.max(0, Math.floor(-origin / size));
    return [first, Math.min(count, Math.ceil((screen - origin) / size), first + MAX_TILES_ACROSS)];
  };
  const [column, endColumn] = span(matrix.e, w, scene.width, data[0]?.length ?? 0);
  const [row, endRow] = span(matrix.f, h, scene.height, data.length);
  const [tiles, solid] = [[], []];
  for (let down = row; down < endRow && column < endColumn; down++) {
    const line = [];
    for (let across = column; across < endColumn; across++) {
      const tile = data[down][across];
      const index = tile?.index ?? -1;
      line.push(index);
      const collides = index >= 0 && (tile.collideUp || tile.collideDown || tile.collideLeft || tile.collideRight);
      if (collides && !solid.includes(index)) solid.push(index);
    }
    tiles.push(line);
  }
  const [x, y] = [round(matrix.e + column * w), round(matrix.f + row * h)];
  solid.sort((one, other) => one - other);
  scene.tilemaps.push({ name: String(name), x, y, w: round(w), h: round(h), column, row, solid, tiles });
}
