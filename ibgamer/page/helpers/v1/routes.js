// How far the player is from a reward, by the way round the walls and up the ledges of one screen.
//
// A place is a cell for the player's feet, and the `lift` that it has left: by how many cells it can still rise.

const MAX_LINES = 40;
const MAX_LIFT = 9;
const PLACES_A_DECISION = 800;
const UNREACHED = -1;

/**
 * The routes to `scene.reward`, which `state` keeps for as long as the rewards and walls stay where they are. A search is
 * spread over a few decisions, and until it ends this gives the last one's routes, or null.
 */
export function routesTo(scene, motion, moves, state) {
  const cell = Math.max(Math.min(...motion.size) / 2, Math.max(scene.width, scene.height) / MAX_LINES);
  let key = 0;
  for (const objects of [scene.reward, scene.solid ?? [], scene.platform ?? []])
    for (const { x, y } of objects) key += 97 * Math.round(x / cell) + Math.round(y / cell);
  if (key !== state.key && !state.search) [state.key, state.search] = [key, beginSearch(scene, motion, moves, cell)];
  else if (state.search && advance(state.search)) [state.routes, state.search] = [state.search, null];
  return state.routes ?? null;
}

/** The length of a body's path to the nearest reward, or Infinity if there is none. */
export function routePx({ cell, columns, rows, most, gravity, distances, rewards }, body) {
  const lift = body.vy < 0 ? Math.min(most, Math.ceil(body.vy ** 2 / (2 * gravity) / cell)) : 0;
  const column = Math.max(0, Math.min(columns - 1, Math.floor(body.x / cell)));
  const row = Math.max(0, Math.min(rows - 1, most ? Math.ceil(body.y / cell - 1.5) : Math.floor(body.y / cell)));
  const far = distances[(lift * rows + row) * columns + column];
  if (far) return far === UNREACHED ? Infinity : (far + 1) * cell;
  // The last of the way leads to the reward's middle.
  let apart = Infinity;
  for (const it of rewards) apart = Math.min(apart, (it.x - body.x) ** 2 + (it.y - body.y + body.h / 2) ** 2);
  return Math.min(2 * cell, Math.sqrt(apart) / 2);
}

function beginSearch({ width, height, reward, solid = [], platform = [] }, motion, moves, cell) {
  const [columns, rows] = [Math.ceil(width / cell), Math.ceil(height / cell) + 1];
  const [count, [w, h]] = [columns * rows, motion.size];
  const jump = moves.find((move) => move.jumps);
  const gravity = jump?.gravity || 1;
  const most = jump ? Math.max(1, Math.min(MAX_LIFT, Math.ceil(jump.takeOff ** 2 / (2 * gravity) / cell))) : 0;
  const grid = { cell, columns, rows };

  // A body may be up to half a cell from its cell's middle, so only that much less of it must be clear of walls.
  const [slimW, slimH] = [w, h].map((side) => Math.max(side - 1.01 * cell, cell / 4));
  const blocked = overlapping(grid, solid, slimW, slimH, jump ? 0 : (slimH - h) / 2);
  if (!jump) blocked.fill(1, 0, Math.floor(slimH / cell + 0.5) * columns);
  const tops = [...solid, ...platform].map((it) => ({ x: it.x, y: it.y - it.h / 2, w: it.w, h: 0 }));
  const stands = overlapping(grid, tops, slimW, cell, cell);
  const [floor, kind] = motion.edges.bottom ?? [];
  if (kind === "wall") stands.fill(1, Math.max(0, Math.ceil(floor / cell - 1.5)) * columns);

  const distances = new Int16Array(count * (most + 1)).fill(UNREACHED);
  const queue = new Int16Array(distances.length);
  const search = {
    cell,
    columns,
    rows,
    most,
    gravity,
    distances,
    rewards: reward,
    blocked,
    stands,
    queue,
    next: 0,
    end: 0,
  };
  // A reward may be a mere point as it appears.
  const goals = overlapping(grid, reward, Math.max(cell, w / 2), h + cell, cell);
  for (let at = goals.indexOf(1); at >= 0; at = goals.indexOf(1, at + 1))
    for (let lift = 0; lift <= most; lift++) reach(search, at, lift, 0);
  return search;
}

/** The cells at which a body of this size, whose feet are `sink` below the cell's middle, overlaps any of `objects`. */
function overlapping({ cell, columns, rows }, objects, width, height, sink) {
  const cells = new Uint8Array(columns * rows);
  for (const { x, y, w, h } of objects) {
    const left = Math.max(0, Math.ceil((x - (w + width) / 2) / cell - 0.5));
    const right = Math.min(columns - 1, Math.floor((x + (w + width) / 2) / cell - 0.5));
    const top = Math.max(0, Math.ceil((y - h / 2 - sink) / cell - 0.5));
    const bottom = Math.min(rows - 1, Math.floor((y + h / 2 + height - sink) / cell - 0.5));
    for (let row = top; row <= bottom; row++) for (let at = left; at <= right; at++) cells[row * columns + at] = 1;
  }
  return cells;
}

function reach(search, at, lift, far) {
  const { blocked, distances } = search;
  if (at < 0 || at >= blocked.length || blocked[at] || distances[lift * blocked.length + at] !== UNREACHED) return;
  distances[(search.queue[search.end++] = lift * blocked.length + at)] = far;
}

/** Searches further back from the rewards, through the places that lead to each, and says whether it is done. */
function advance(search) {
  const { columns, most, distances, blocked, stands, queue } = search;
  for (const last = search.next + PLACES_A_DECISION; search.next < Math.min(search.end, last); search.next++) {
    const place = queue[search.next];
    const at = place % blocked.length;
    const lift = (place - at) / blocked.length;
    const far = distances[place] + 1;
    for (let from = at % columns ? at - 1 : at; from <= ((at + 1) % columns ? at + 1 : at); from++) {
      if (!most) reach(search, from, 0, far);
      else if (!blocked[from]) {
        if (lift < most) reach(search, from + columns, lift + 1, far);
        if (!lift && from >= columns && !stands[from - columns]) reach(search, from - columns, 0, far);
        if (!lift && stands[from]) reach(search, from, 0, far);
      }
    }
    if (!most) {
      reach(search, at - columns, 0, far);
      reach(search, at + columns, 0, far);
    }
    // A jump can be cut short, and the ground gives a new one.
    for (let higher = 1; !lift && higher <= most; higher++) reach(search, at, higher, far);
    if (most && lift === most && stands[at]) reach(search, at, 0, far);
  }
  return search.next === search.end;
}
