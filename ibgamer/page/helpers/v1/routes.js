// How far the player is from a reward, by the way round the walls and up the ledges of one screen.

const MAX_LINES = 40;
const MAX_LIFT = 9;
const UNREACHED = -1;
// In sizes of the player: how much of its box must be clear of walls. A coarse grid would otherwise close narrow ways.
const SLIMNESS = 0.6;

/**
 * A function from a body to its path's length to the nearest of `scene.reward`, or to Infinity if there is no path.
 * `state` keeps it for as long as the rewards and walls stay where they are.
 */
export function routesTo(scene, motion, moves, state) {
  const cell = Math.max(Math.min(...motion.size) / 2, Math.max(scene.width, scene.height) / MAX_LINES);
  const [solids, ledges] = [scene.solid ?? [], scene.platform ?? []];
  const sum = (objects) =>
    objects.reduce((total, it) => total + 97 * Math.round(it.x / cell) + Math.round(it.y / cell), 0);
  const key = `${sum(scene.reward)} ${sum(solids)} ${sum(ledges)}`;
  if (key !== state.key) [state.key, state.routes] = [key, findRoutes(scene, motion, moves, cell)];
  return state.routes;
}

/** A place is a cell for the player's feet, and the `lift` that it has left: by how many cells it can still rise. */
function findRoutes(scene, motion, moves, cell) {
  const [columns, rows] = [Math.ceil(scene.width / cell), Math.ceil(scene.height / cell) + 1];
  const [count, [w, h]] = [columns * rows, motion.size];
  const jump = moves.find((move) => move.jumps);
  const gravity = jump?.gravity || 1;
  const most = jump ? Math.max(1, Math.min(MAX_LIFT, Math.ceil(jump.takeOff ** 2 / (2 * gravity) / cell))) : 0;

  /** The cells at which a body of this size, whose feet are `sink` below the cell's middle, overlaps any of `objects`. */
  function overlapping(objects, width, height, sink = 0) {
    const cells = new Uint8Array(count);
    for (const it of objects) {
      const left = Math.max(0, Math.ceil((it.x - (it.w + width) / 2) / cell - 0.5));
      const right = Math.min(columns - 1, Math.floor((it.x + (it.w + width) / 2) / cell - 0.5));
      const top = Math.max(0, Math.ceil((it.y - it.h / 2 - sink) / cell - 0.5));
      const bottom = Math.min(rows - 1, Math.floor((it.y + it.h / 2 + height - sink) / cell - 0.5));
      for (let row = top; row <= bottom && left <= right; row++)
        cells.fill(1, row * columns + left, row * columns + right + 1);
    }
    return cells;
  }

  const inset = jump ? 0 : (h * (1 - SLIMNESS)) / 2;
  const blocked = overlapping(scene.solid ?? [], SLIMNESS * w, SLIMNESS * h, -inset);
  const tops = [...(scene.solid ?? []), ...(scene.platform ?? [])].map((it) => ({ ...it, y: it.y - it.h / 2, h: 0 }));
  const stands = overlapping(tops, SLIMNESS * w, cell, cell);
  const [floor, kind] = motion.edges.bottom ?? [];
  if (kind === "wall") stands.fill(1, Math.max(0, Math.ceil(floor / cell - 1.5)) * columns);

  const distances = new Int16Array(count * (most + 1)).fill(UNREACHED);
  const queue = new Int16Array(distances.length);
  let [next, end] = [0, 0];
  const reach = (at, lift, far) => {
    if (at < 0 || at >= count || blocked[at] || distances[lift * count + at] !== UNREACHED) return;
    distances[(queue[end++] = lift * count + at)] = far;
  };
  // A reward may be a mere point as it appears.
  overlapping(scene.reward, Math.max(cell, w / 2), h + cell, cell).forEach((isGoal, at) => {
    for (let lift = 0; isGoal && lift <= most; lift++) reach(at, lift, 0);
  });
  // It searches back from the rewards, through the places that lead to each.
  for (; next < end; next++) {
    const [at, lift, far] = [queue[next] % count, Math.floor(queue[next] / count), distances[queue[next]] + 1];
    for (let side = at % columns ? -1 : 0; side <= ((at + 1) % columns ? 1 : 0); side++) {
      if (!jump) {
        reach(at + side, 0, far);
        if (!side) for (const step of [-columns, columns]) reach(at + step, 0, far);
      } else if (!blocked[at + side]) {
        if (lift < most) reach(at + side + columns, lift + 1, far);
        if (!lift && !stands[at + side - columns]) reach(at + side - columns, 0, far);
        if (!lift && stands[at + side]) reach(at + side, 0, far);
      }
    }
    // A jump can be cut short, and the ground gives a new one.
    if (lift < most && !lift) for (let higher = 1; higher <= most; higher++) reach(at, higher, far);
    if (jump && lift === most && stands[at]) reach(at, 0, far);
  }

  return (body) => {
    const lift = body.vy < 0 ? Math.min(most, Math.ceil(body.vy ** 2 / (2 * gravity) / cell)) : 0;
    const column = Math.max(0, Math.min(columns - 1, Math.floor(body.x / cell)));
    const row = Math.max(0, Math.min(rows - 1, jump ? Math.ceil(body.y / cell - 1.5) : Math.floor(body.y / cell)));
    const far = distances[lift * count + row * columns + column];
    if (far) return far === UNREACHED ? Infinity : (far + 1) * cell;
    // The last of the way leads to the reward's middle.
    const apart = Math.min(...scene.reward.map((it) => Math.hypot(it.x - body.x, it.y - body.y + h / 2)));
    return Math.min(2 * cell, apart / 2);
  };
}
