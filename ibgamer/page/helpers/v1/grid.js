// Distances through a maze or over a board, for a player that moves from cell to cell.

import { colorAt } from "./pixels.js";

const MAX_CELLS = 4096;
const FAR = 99;

/**
 * Facts for each action of `grid.steps`, by name, or null with no player. They are null where the way is blocked:
 *
 * - `rewardCells`: the path's length to the nearest `scene.reward` that the player reaches before any danger can.
 * - `dangerCells`: the path's length from the next cell to the nearest `scene.danger`.
 * - `roomCells`: how many cells it can reach that way before any danger can.
 * - `turnsBack`: 1 if that is the way that it came, and otherwise 0.
 *
 * `grid` is {cell, origin: [x, y], columns, rows, wraps, steps: {left: [-1, 0], …}}, where `origin` is the centre of the
 * first cell. `wraps` lists the axes, "x" or "y", whose ends meet. `scene.solid` blocks the way. A distance is at most 99. A turn must be asked for in time, so a player
 * that moves is taken to be `leadCells` further on.
 */
export function gridMoves(scene, memory, grid, leadCells = 0) {
  const { player } = scene;
  const state = (memory.grid ??= { heading: [0, 0], grid });
  const { cell, origin, columns, rows, wraps } = (grid = widened(state, scene));
  const count = columns * rows;
  if (!player || count > MAX_CELLS) return null;
  const clamp = (index, size) => Math.max(0, Math.min(size - 1, Math.round(index)));
  const cellOf = ({ x, y }) => clamp((y - origin[1]) / cell, rows) * columns + clamp((x - origin[0]) / cell, columns);
  if (state.neighbours?.length !== 4 * count) state.neighbours = neighboursOf();
  if (player.vx || player.vy) {
    const sideways = Math.abs(player.vx) > Math.abs(player.vy);
    state.heading = sideways ? [Math.sign(player.vx), 0] : [0, Math.sign(player.vy)];
  }
  const { neighbours } = state;
  const blocked = blockedCells(scene, grid);
  const lead = player.vx || player.vy ? leadCells * cell : 0;
  const ahead = cellOf({ x: player.x + lead * state.heading[0], y: player.y + lead * state.heading[1] });
  const here = blocked[ahead] ? cellOf(player) : ahead;
  const queue = new Int16Array(count);

  /** Each cell's distance from the nearest of `starts`, through the cells that `isOpen(cell, distance)`. */
  function spread(starts, isOpen) {
    const distances = new Int16Array(count).fill(-1);
    let end = 0;
    for (const start of starts) if (distances[start] < 0) distances[(queue[end++] = start)] = 0;
    for (let next = 0; next < end; next++) {
      const from = queue[next];
      for (let side = 4 * from; side < 4 * from + 4; side++) {
        const to = neighbours[side];
        if (to < 0 || blocked[to] || distances[to] >= 0 || !isOpen(to, distances[from] + 1)) continue;
        distances[(queue[end++] = to)] = distances[from] + 1;
      }
    }
    return { distances, reached: end };
  }

  // In a picture, an eye of what moves may have the colour of what lies still.
  const rests = (it) => it.age > 2 && !it.vx && !it.vy;
  const dangers = (scene.danger ?? []).filter((it) => !(scene.raw?.data && rests(it)));
  const threats = spread(dangers.map(cellOf), () => true).distances;
  const rewards = (scene.reward ?? []).filter((it) => !scene.raw?.data || rests(it)).map(cellOf);
  const facts = {};
  for (const [name, [dx, dy]] of Object.entries(grid.steps)) {
    const next = neighbours[4 * here + (dx ? (dx + 1) / 2 : 2 + (dy + 1) / 2)];
    facts[name] = null;
    if (next < 0 || blocked[next]) continue;
    const { distances, reached } = spread(
      [next],
      (to, far) => to !== here && (threats[to] < 0 || threats[to] > far + 1),
    );
    facts[name] = {
      rewardCells: rewards.reduce((least, at) => (distances[at] < 0 ? least : Math.min(least, distances[at] + 1)), FAR),
      dangerCells: threats[next] < 0 ? FAR : Math.min(FAR, threats[next]),
      roomCells: reached,
      turnsBack: Number(dx === -state.heading[0] && dy === -state.heading[1]),
    };
  }
  return facts;

  function neighboursOf() {
    const wrapped = (index, size, axis) =>
      wraps?.includes(axis) ? (index + size) % size : index < 0 || index >= size ? NaN : index;
    const at = (column, row) => wrapped(row, rows, "y") * columns + wrapped(column, columns, "x");
    return Int16Array.from({ length: 4 * count }, (_, side) => {
      const [column, row] = [(side >> 2) % columns, Math.floor((side >> 2) / columns)];
      const to = [at(column - 1, row), at(column + 1, row), at(column, row - 1), at(column, row + 1)][side & 3];
      return Number.isNaN(to) ? -1 : to;
    });
  }
}

/** The grid may be larger than was seen. A reward beyond it shows that, unless it is a stray speck of a picture. */
function widened(state, { reward = [], raw }) {
  for (const { x, y } of raw?.data ? [] : reward) {
    const { cell, origin, columns, rows } = state.grid;
    const [column, row] = [Math.round((x - origin[0]) / cell), Math.round((y - origin[1]) / cell)];
    if (column >= 0 && column < columns && row >= 0 && row < rows) continue;
    const [left, top] = [Math.min(0, column), Math.min(0, row)];
    const size = { columns: Math.max(columns, column + 1) - left, rows: Math.max(rows, row + 1) - top };
    state.grid = { ...state.grid, ...size, origin: [origin[0] + left * cell, origin[1] + top * cell] };
  }
  return state.grid;
}

/** The cells whose centre is in a solid. In a picture a wall is no box, so there its colour is looked for. */
function blockedCells({ solid = [], raw, roleOf }, { cell, origin, columns, rows }) {
  const blocked = new Uint8Array(columns * rows);
  if (raw?.data) {
    const looks = [...new Set(solid.map(({ look }) => look))];
    const colors = new Set(
      looks
        .map((look) => look.split(" ")[0])
        .filter((color) => roleOf(`${color} patch`) === "solid" && roleOf(`${color} speck`) !== "reward"),
    );
    for (let at = 0; at < blocked.length; at++) {
      blocked[at] = colors.has(
        colorAt(raw, origin[0] + (at % columns) * cell, origin[1] + Math.floor(at / columns) * cell),
      );
    }
    return blocked;
  }
  for (const { x, y, w, h } of solid) {
    const [left, right] = [Math.ceil((x - w / 2 - origin[0]) / cell), Math.floor((x + w / 2 - origin[0]) / cell)];
    const [top, bottom] = [Math.ceil((y - h / 2 - origin[1]) / cell), Math.floor((y + h / 2 - origin[1]) / cell)];
    for (let row = Math.max(0, top); row <= Math.min(rows - 1, bottom); row++) {
      if (right >= 0 && left < columns)
        blocked.fill(1, row * columns + Math.max(0, left), row * columns + Math.min(columns, right + 1));
    }
  }
  return blocked;
}
