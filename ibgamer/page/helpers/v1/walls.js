// Where a scene's solids bar the way on a grid.

import { colorAt } from "./pixels.js";

const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];

/**
 * `blocked` marks each cell whose centre is in a solid. `closed` has four entries a cell, and marks the sides where
 * one lies between its centre and the next.
 */
export function wallsOn(scene, grid) {
  const { columns, rows } = grid;
  const [blocked, closed] = [new Uint8Array(columns * rows), new Uint8Array(4 * columns * rows)];
  function close(column, row, side) {
    const at = row * columns + column;
    if (column < 0 || row < 0 || column >= columns - (side === RIGHT) || row >= rows - (side === DOWN)) return;
    closed[4 * at + side] = closed[side === RIGHT ? 4 * (at + 1) + LEFT : 4 * (at + columns) + UP] = 1;
  }
  (scene.raw?.data ? markColors : markBoxes)(scene, grid, blocked, close);
  return { blocked, closed };
}

function markBoxes({ solid = [] }, { cell, origin, columns, rows }, blocked, close) {
  for (const { x, y, w, h } of solid) {
    const [left, right] = [Math.ceil((x - w / 2 - origin[0]) / cell), Math.floor((x + w / 2 - origin[0]) / cell)];
    const [top, bottom] = [Math.ceil((y - h / 2 - origin[1]) / cell), Math.floor((y + h / 2 - origin[1]) / cell)];
    const [first, last] = [Math.max(0, left), Math.min(columns - 1, right)];
    for (let row = Math.max(0, top); row <= Math.min(rows - 1, bottom); row++) {
      if (left > right) close(right, row, RIGHT);
      else if (first <= last) blocked.fill(1, row * columns + first, row * columns + last + 1);
    }
    for (let column = first; top > bottom && column <= last; column++) close(column, bottom, DOWN);
  }
}

/** In a picture a wall is no box, so its colour is looked for. */
function markColors({ solid = [], raw }, { cell, origin, columns, rows }, blocked, close) {
  const colors = [...new Set(solid.map(({ look }) => look))].map((look) => look.split(" ")[0]);
  const isWall = (x, y) => colors.includes(colorAt(raw, x, y));
  for (let row = 0; colors.length && row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [x, y] = [origin[0] + column * cell, origin[1] + row * cell];
      if ((blocked[row * columns + column] = isWall(x, y))) continue;
      for (let far = 1; far < cell; far++) {
        if (isWall(x + far, y)) close(column, row, RIGHT);
        if (isWall(x, y + far)) close(column, row, DOWN);
      }
    }
  }
}
