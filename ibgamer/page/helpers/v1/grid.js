// Distances through a maze or over a board, for a player that moves from cell to cell.

import { wallsOn } from "./walls.js";

const MAX_CELLS = 4096;
const FAR = 99;
const MOVING_MS = 1000;
const STUCK_FOR_MS = 20_000;

/**
 * Facts for each action of `grid.steps`, by name, or null with no player. They are null where the way is blocked:
 *
 * - `rewardCells`: the path's length to the nearest `scene.reward` that the player reaches before any danger can.
 * - `dangerCells`: the path's length from the next cell to the nearest `scene.danger`.
 * - `roomCells`: how many cells it can reach that way before any danger can.
 * - `turnsBack`: 1 if that is the way that it came, and otherwise 0.
 *
 * `grid` is {cell, origin: [x, y], columns, rows, wraps, steps: {left: [-1, 0], …}}, where `origin` is the centre of the
 * first cell. `wraps` lists the axes, "x" or "y", whose ends meet. `scene.solid` blocks the way. With `grid.stuckMs`, so
 * does whatever keeps the player from a step for that long. A distance is at most 99. A turn must be asked for in
 * time, so a player that moves is taken to be `leadCells` further on. `dangerSpeed` is as a multiple of the player's.
 */
export function gridMoves(scene, memory, info, grid, { leadCells = 0, dangerSpeed = 1 } = {}) {
  const { player } = scene;
  const state = (memory.grid ??= { heading: [0, 0], grid, stuck: new Map(), stillMs: 0, movedAt: new Map() });
  const { cell, origin, columns, rows, wraps } = (grid = widened(state, scene));
  const count = columns * rows;
  if (!player || count > MAX_CELLS) return null;
  const clamp = (index, size) => Math.max(0, Math.min(size - 1, Math.round(index)));
  const cellOf = ({ x, y }) => clamp((y - origin[1]) / cell, rows) * columns + clamp((x - origin[0]) / cell, columns);
  if (state.neighbours?.length !== 4 * count) {
    state.neighbours = neighboursOf();
    state.stuck.clear();
  }
  if (player.vx || player.vy) {
    const sideways = Math.abs(player.vx) > Math.abs(player.vy);
    state.heading = sideways ? [Math.sign(player.vx), 0] : [0, Math.sign(player.vy)];
  }
  const { neighbours } = state;
  const { blocked, closed } = wallsOn(scene, grid);
  if (grid.stuckMs) noteStuck(state, info, cellOf(player));
  for (const side of state.stuck.keys()) closed[side] = 1;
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
        if (to < 0 || closed[side] || blocked[to] || distances[to] >= 0 || !isOpen(to, distances[from] + 1)) continue;
        distances[(queue[end++] = to)] = distances[from] + 1;
      }
    }
    return { distances, reached: end };
  }

  const dangers = scene.raw?.data ? movers(state, info, scene.danger ?? []) : (scene.danger ?? []);
  const threats = spread(dangers.map(cellOf), () => true).distances;
  const rewards = (scene.reward ?? []).map(cellOf);
  const facts = {};
  for (const [name, [dx, dy]] of Object.entries(grid.steps)) {
    const side = sideOf(here, [dx, dy]);
    const next = neighbours[side];
    facts[name] = null;
    if (next < 0 || closed[side] || blocked[next]) continue;
    const { distances, reached } = spread(
      [next],
      (to, far) => to !== here && (threats[to] < 0 || threats[to] > dangerSpeed * far + 1),
    );
    facts[name] = {
      rewardCells: rewards.reduce((least, at) => (distances[at] < 0 ? least : Math.min(least, distances[at] + 1)), FAR),
      dangerCells: threats[next] < 0 ? FAR : Math.min(FAR, threats[next]),
      roomCells: reached,
      turnsBack: Number(dx === -state.heading[0] && dy === -state.heading[1]),
    };
  }
  if (!Object.values(facts).some(Boolean)) state.stuck.clear();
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

const sideOf = (at, [dx, dy]) => 4 * at + (dx ? (dx + 1) / 2 : 2 + (dy + 1) / 2);

/** Notes a step that is asked for in vain. The game may only have paused, so the note does not last. */
function noteStuck(state, { action, nowMs, tickMs }, at) {
  const step = state.grid.steps[action];
  for (const [side, notedMs] of state.stuck) if (nowMs - notedMs > STUCK_FOR_MS) state.stuck.delete(side);
  const stays = step && action === state.action && at === state.at;
  state.stillMs = stays ? state.stillMs + tickMs : 0;
  [state.action, state.at] = [action, at];
  if (state.stillMs >= state.grid.stuckMs) state.stuck.set(sideOf(at, step), nowMs);
}

/** The patches of a picture that are on the grid, half a cell or more in size, and have moved of late. */
function movers({ movedAt, grid: { cell, origin, columns, rows } }, { nowMs }, patches) {
  for (const [track, ms] of movedAt) if (nowMs - ms > MOVING_MS) movedAt.delete(track);
  return patches.filter(({ x, y, w, h, vx, vy, track }) => {
    const [column, row] = [(x - origin[0]) / cell, (y - origin[1]) / cell];
    if (Math.min(w, h) < cell / 2 || column < -1 || column > columns || row < -1 || row > rows) return false;
    if (vx || vy) movedAt.set(track, nowMs);
    return movedAt.has(track);
  });
}
