// Reads the maze from pixels. For each way out of the muncher's next tile, says what lies in the part of the maze that
// the muncher can reach before any ghost. Distances and times are both in tiles: the muncher's steps.

const { abs, floor, max, min, round } = Math;

const TILE_PX = 4;
const MAZE_TOP_PX = 8;
const [COLUMNS, ROWS] = [21, 23];
const WIDTH_PX = COLUMNS * TILE_PX;
// No sprite fits between every second pixel.
const SCAN_STEP_PX = 2;
const MUNCHER_TILES_PER_MS = 0.0075;
const FRAME_MS = 1000 / 60;
// Sprites are seen to a quarter of a tile, so nearer than this to a tile's middle counts as on it.
const ON_TILE = 0.2;
const FAR_TILES = 60;
// More room than this, or a ghost further off, makes no difference.
const AMPLE_ROOM_TILES = 30;
const CLEAR_OF_GHOST_TILES = 4;
const PILL_NEAR_TILES = 3;
const NEVER_TILES = 1000;
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const BACK = { left: "right", right: "left", up: "down", down: "up" };

/** An opaque pixel's four bytes, read as one number. */
const rgb = (red, green, blue) => (255 << 24) | (blue << 16) | (green << 8) | red;
const FLOOR = rgb(11, 10, 31);
const WALL = rgb(42, 33, 120);
const DOOR = rgb(138, 143, 168);
const PELLET = rgb(255, 217, 176);
const PILL = rgb(77, 255, 230);
const MUNCHER = rgb(255, 224, 26);
const SCARED = rgb(46, 139, 255);
const RECOVERING = rgb(180, 210, 255);
const GHOSTS = [rgb(255, 59, 78), rgb(242, 97, 224), rgb(255, 140, 26), rgb(61, 220, 106)];
const SPRITES = new Set([MUNCHER, SCARED, RECOVERING, ...GHOSTS]);
// Recovering ghosts flash, and look scared in between.
const FLASH_MS = 400;

const columnOf = (tile) => tile % COLUMNS;
const rowOf = (tile) => floor(tile / COLUMNS);
const tileAt = (column, row) => round(row) * COLUMNS + ((round(column) + COLUMNS) % COLUMNS);
const beside = (tile, way) => tileAt(columnOf(tile) + WAYS[way][0], rowOf(tile) + WAYS[way][1]);

const middleOf = (tile) => (MAZE_TOP_PX + (rowOf(tile) + 0.5) * TILE_PX) * WIDTH_PX + (columnOf(tile) + 0.5) * TILE_PX;

function readMaze(pixels) {
  const middles = Array.from({ length: COLUMNS * ROWS }, (_, tile) => middleOf(tile));
  const colours = middles.map((middle) => pixels[middle]);
  const isOpen = (tile) => tile in colours && colours[tile] !== WALL;
  const exits = colours.map((_, tile) =>
    Object.keys(WAYS)
      .map((way) => beside(tile, way))
      .filter(isOpen),
  );
  const walkable = colours.map((colour) => colour !== WALL && colour !== DOOR);
  const paths = [...colours.keys()].filter((tile) => walkable[tile]);
  return { middles, colours, exits, walkable, paths, distances: new Map() };
}

/** A tile under a ghost keeps what it last showed. */
function updateFood(pixels, { middles, colours, paths }) {
  for (const tile of paths) {
    const colour = pixels[middles[tile]];
    if (colour === PELLET || colour === PILL || colour === FLOOR || colour === MUNCHER) colours[tile] = colour;
  }
}

/** The box of the sprite that has this pixel. */
function boxAround(pixels, x, y, colour) {
  const box = { colour, left: x, right: x, top: y, bottom: y };
  for (let nearY = y - TILE_PX + 1; nearY < y + TILE_PX; nearY++) {
    for (let nearX = max(0, x - TILE_PX + 1); nearX < min(WIDTH_PX, x + TILE_PX); nearX++) {
      if (pixels[nearY * WIDTH_PX + nearX] !== colour) continue;
      box.left = min(box.left, nearX);
      box.right = max(box.right, nearX);
      box.top = min(box.top, nearY);
      box.bottom = max(box.bottom, nearY);
    }
  }
  return box;
}

const isBoxed = (boxes, x, y, colour) =>
  boxes.some((box) => box.colour === colour && x >= box.left && x <= box.right && y <= box.bottom);

function findSprites(pixels) {
  const boxes = [];
  for (let y = MAZE_TOP_PX; y < MAZE_TOP_PX + ROWS * TILE_PX; y += SCAN_STEP_PX) {
    for (let x = 0; x < WIDTH_PX; x += SCAN_STEP_PX) {
      const colour = pixels[y * WIDTH_PX + x];
      if (colour === FLOOR || colour === WALL || !SPRITES.has(colour)) continue;
      if (!isBoxed(boxes, x, y, colour)) boxes.push(boxAround(pixels, x, y, colour));
    }
  }
  return boxes.map(({ colour, left, right, top, bottom }) => ({
    colour,
    column: (left + right + 1) / 2 / TILE_PX - 0.5,
    row: ((top + bottom + 1) / 2 - MAZE_TOP_PX) / TILE_PX - 0.5,
  }));
}

/** Steps from a tile to all others, for a ghost that does not turn back to `behind`. */
function distancesFrom(maze, start, behind) {
  const key = `${start} ${behind}`;
  if (maze.distances.has(key)) return maze.distances.get(key);
  const steps = new Uint8Array(COLUMNS * ROWS).fill(FAR_TILES);
  steps[start] = 0;
  const queue = [start];
  for (const tile of queue) {
    for (const next of maze.exits[tile]) {
      if (steps[next] <= steps[tile] + 1 || (tile === start && next === behind)) continue;
      steps[next] = steps[tile] + 1;
      queue.push(next);
    }
  }
  maze.distances.set(key, steps);
  return steps;
}

/** Gives how soon a ghost that can bite could be at a tile, and the tiles of those that cannot. */
function ghostArrivals(sprites, maze, memory, { nowMs, params }) {
  if (sprites.some(({ colour }) => colour === RECOVERING)) memory.flashedMs = nowMs;
  const recovering = nowMs - memory.flashedMs < FLASH_MS;
  const pace = params.ghost_pace + (params.ghost_pace_per_minute * nowMs) / 60000;
  const hunters = [];
  const prey = new Set();
  for (const { colour, column, row } of sprites) {
    if (colour === MUNCHER) continue;
    const tile = tileAt(column, row);
    const bites = GHOSTS.includes(colour);
    if (!bites && !recovering) {
      prey.add(tile);
      continue;
    }
    const trail = (memory.trails[colour] ??= { tile });
    if (trail.tile !== tile) Object.assign(trail, { behind: trail.tile, tile });
    const [onwards, anyWay] = [distancesFrom(maze, tile, bites ? trail.behind : undefined), distancesFrom(maze, tile)];
    const delay = bites ? 0 : params.recovery_tiles;
    hunters.push({ onwards, anyWay, delay });
  }
  const arrivalAt = (tile) => {
    let soonest = NEVER_TILES;
    for (let index = 0; index < hunters.length; index++) {
      const { onwards, anyWay, delay } = hunters[index];
      soonest = min(soonest, delay + min(onwards[tile], anyWay[tile] + params.turn_back_tiles) / pace);
    }
    return soonest;
  };
  return { arrivalAt, prey, hunters };
}

/** A turn waits for a tile's middle, but turning back happens at once. */
function headingOf({ column, row }, maze, heading, action) {
  if (!WAYS[action]) return heading;
  const offAcross = WAYS[action][0] ? row - round(row) : column - round(column);
  const offAlong = WAYS[action][0] ? column - round(column) : row - round(row);
  const canGo = abs(offAlong) > ON_TILE || maze.walkable[beside(tileAt(column, row), action)];
  return abs(offAcross) < ON_TILE && canGo ? action : heading;
}

/** The first tile at which an input that is sent now can still turn the muncher, and how far off it is. */
function nextTurn({ column, row }, heading, maze, lagMs) {
  const [dx, dy] = WAYS[heading];
  const here = tileAt(column, row);
  const lagTiles = floor(lagMs / FRAME_MS) * FRAME_MS * MUNCHER_TILES_PER_MS;
  const pastTiles = dx * (column - round(column)) + dy * (row - round(row)) + lagTiles;
  const onwards = pastTiles > ON_TILE && maze.walkable[beside(here, heading)];
  return { tile: onwards ? beside(here, heading) : here, awayTiles: max(0, Number(onwards) - pastTiles), lagTiles };
}

/** Floods out from `first`, away from `from`, as far as the muncher stays ahead of the ghosts. */
function explore(maze, from, first, firstTiles, { arrivalAt, prey }, marginTiles) {
  const found = { room: 0, run: 0, food: FAR_TILES, pill: FAR_TILES, prey: FAR_TILES };
  const seen = new Uint8Array(COLUMNS * ROWS);
  seen[from] = seen[first] = 1;
  for (let front = [first], steps = firstTiles; front.length; steps++) {
    const nextFront = [];
    for (const tile of front) {
      if (arrivalAt(tile) < steps + marginTiles) continue;
      found.room++;
      found.run = round(steps);
      if (maze.colours[tile] === PELLET) found.food = min(found.food, steps);
      if (maze.colours[tile] === PILL) found.pill = min(found.pill, steps);
      if (prey.has(tile)) found.prey = min(found.prey, steps);
      for (const next of maze.exits[tile]) {
        if (!seen[next] && maze.walkable[next]) nextFront.push(next);
        seen[next] = 1;
      }
    }
    front = nextFront;
  }
  return found;
}

/** `chasers` is how many ghosts a pill would bring within reach. A nearness is 0 for what is out of range. */
function describe(found, chasers, params) {
  const pillInReach = found.pill < FAR_TILES;
  return {
    run_tiles: min(round(params.horizon_tiles), found.run + (pillInReach ? round(params.pill_run_tiles) : 0)),
    room_tiles: min(AMPLE_ROOM_TILES, found.room),
    food_tiles: round(min(found.food, found.pill + params.pill_detour_tiles)),
    prey_nearness: round(max(0, params.hunt_tiles - found.prey)),
    pill_nearness: round(max(0, PILL_NEAR_TILES - found.pill)),
    baited_pill_nearness: chasers * round(max(0, params.bait_tiles - found.pill)),
  };
}

function extract(raw, memory, info) {
  const pixels = new Int32Array(raw.data.buffer);
  const sprites = findSprites(pixels);
  const muncher = sprites.find(({ colour }) => colour === MUNCHER);
  if (!muncher) return {};
  const maze = (memory.maze ??= readMaze(pixels));
  memory.trails ??= {};
  updateFood(pixels, maze);

  const { params } = info;
  const heading = (memory.heading = headingOf(muncher, maze, memory.heading ?? "left", info.action));
  const turn = nextTurn(muncher, heading, maze, info.lagMs);
  const ghosts = ghostArrivals(sprites, maze, memory, info);
  const chasers = ghosts.hunters.filter(({ anyWay }) => anyWay[turn.tile] < params.chase_tiles).length;
  const state = {};
  for (const way of Object.keys(WAYS)) {
    const first = beside(turn.tile, way);
    const back = way === BACK[heading];
    const firstTiles = turn.lagTiles + 1 + (back ? -turn.awayTiles : turn.awayTiles);
    state[way] = maze.walkable[first]
      ? {
          ...describe(explore(maze, turn.tile, first, firstTiles, ghosts, params.margin_tiles), chasers, params),
          ghost_tiles: round(min(CLEAR_OF_GHOST_TILES, ghosts.arrivalAt(first))),
          back: Number(back),
        }
      : null;
  }
  return state;
}
