// Finds Pac-Man, the pills and the ghosts in the picture, and keeps a short route through the pills that are left.
// Before each cell's centre it looks down every way out, and says what detour, prey and risk lie on a few of its paths,
// each the extreme of one fact. Places are in cells, and so is time: Pac-Man's time to cross one. A ghost counts as in
// a cell for the param `berth` either side of its arrival, and as caught for `bite`. `aiming` is how surely it turns
// towards its goal, and `fading` is the share of a threat that is still to be expected one cell further ahead.

// Arrows are the ghosts' way out of their house.
const MAZE = `
  ##################
  #O..#........#..O#
  #.#...##..##...#.#
  #.##.#......#.##.#
  #..#...#^^#...#..#
  ##.##.#>^^<#.##.##
  ......######......
  ##.##........##.##
  ##.#####..#####.##
  #...##......##...#
  #.#....####....#.#
  #O..##......##..O#
  ##################`.replace(/\s/g, "");
// One short walk through a full maze, by the first letters of the ways. It was found by simulated annealing.
const OPENING =
  "llluuruuulldllullllllldllulldddrddlrrrlldddrllddrrurrrdrrrrruulrdrrruddrruuluuullldlllddlllrruullluuuludrrurrurdrrdrduru";
const [COLUMNS, CELLS, START] = [18, MAZE.length, 108];
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const ARROWS = { "^": -COLUMNS, "<": -1, ">": 1 };

// He crosses a cell in six steps of the game's timer.
const [STEP_MS, CELL_STEPS, GHOST_CELL_TIME] = [33, 6, 2.5];
const [SCARED_MS, BLINKING_MS] = [7900, 2000];
// A key that is sent any earlier might be taken at the centre before.
const KEY_STEPS = 4;
const [DEPTH, MOST_IDLED] = [9, 9];
// Each sorts paths by its first fact, and the later ones break ties.
const EXTREMES = [
  (one, other) => one.cells - other.cells || one.risk - other.risk || other.prey - one.prey || one.wait - other.wait,
  (one, other) => one.risk - other.risk || one.cells - other.cells || other.prey - one.prey || one.wait - other.wait,
  (one, other) => other.prey - one.prey || one.risk - other.risk || one.cells - other.cells || one.wait - other.wait,
];

// Samples are read as signed 32-bit numbers, which keeps those of opaque colours small and quick.
const opaque = (red, green, blue) => (255 << 24) | (blue << 16) | (green << 8) | red;
const [CELL_SAMPLES, WIDTH, FEWEST_GHOST_SAMPLES] = [5, 90, 7];
const [WHITE, YELLOW, BLUE] = [opaque(255, 255, 255), opaque(255, 255, 0), opaque(0, 0, 255)];
// Where the ghost of each colour makes for while it roams.
const CORNERS = new Map([
  [opaque(202, 17, 17), [13, 0]],
  [opaque(255, 0, 255), [2, 2]],
  [opaque(128, 229, 255), [13, 11]],
  [opaque(255, 153, 85), [2, 11]],
]);

const columnOf = (cell) => cell % COLUMNS;
const rowOf = (cell) => Math.floor(cell / COLUMNS);
const cellAt = (x, y) => Math.round(y) * COLUMNS + ((Math.round(x) + COLUMNS) % COLUMNS);
const beside = (cell, [dx, dy]) => cellAt(columnOf(cell) + dx, rowOf(cell) + dy);
const isOpen = (cell) => MAZE[cell] === "." || MAZE[cell] === "O";
const inHouse = (cell) => MAZE[cell] in ARROWS;
const rounded = (value) => Math.round(value * 100) / 100;
const lowest = (items, cost) => items.reduce((one, other) => (cost(other) < cost(one) ? other : one), items[0]);

const around = (cell) => Object.values(WAYS).map((way) => beside(cell, way));
const EXITS = Array.from(MAZE, (mark, cell) => (inHouse(cell) ? [cell + ARROWS[mark]] : around(cell).filter(isOpen)));
// Cell 0 is a wall, and no distance from anywhere. It stands for both ends of a route.
const END = 0;
const DISTANCES = new Uint8Array(CELLS * CELLS);
for (let from = 0; from < CELLS; from++) {
  const reached = new Set(isOpen(from) ? [from] : []);
  for (const cell of reached)
    for (const next of EXITS[cell]) {
      if (!reached.has(next)) DISTANCES[from * CELLS + next] = DISTANCES[from * CELLS + cell] + 1;
      reached.add(next);
    }
}
const distance = (from, to) => DISTANCES[from * CELLS + to];

const WALK = [START];
for (const letter of OPENING) WALK.push(around(WALK.at(-1))["udlr".indexOf(letter)]);
const PILL_CELLS = [...new Set(WALK)];
const CENTRES = Array.from(MAZE, (_, cell) => (rowOf(cell) * WIDTH + columnOf(cell)) * CELL_SAMPLES + 2 * WIDTH + 2);
const xOf = (at) => ((at % WIDTH) - 2) / CELL_SAMPLES;
const yOf = (at) => (Math.floor(at / WIDTH) - 2) / CELL_SAMPLES;
const FLOOR = [...Array(CELLS * CELL_SAMPLES ** 2).keys()].filter((at) => MAZE[cellAt(xOf(at), yOf(at))] !== "#");

function addToPatch(patches, color, { x, y }) {
  const patch = patches.find((it) => it.color === color && Math.max(y - it.top, x - it.left, it.right - x) < 0.9);
  if (!patch) return patches.push({ color, left: x, right: x, top: y, bottom: y, samples: 1 });
  const [left, right] = [Math.min(patch.left, x), Math.max(patch.right, x)];
  Object.assign(patch, { left, right, bottom: y, samples: patch.samples + 1 });
}

/** Pac-Man's samples, and patches of one colour that are no larger than a cell. */
function scan(samples, blinking) {
  const [yellows, patches] = [[], []];
  for (let index = 0; index < FLOOR.length; index++) {
    const at = FLOOR[index];
    if (samples[at] === 0) continue;
    const color = blinking && samples[at] === WHITE ? BLUE : samples[at];
    if (color !== YELLOW && color !== BLUE && !CORNERS.has(color)) continue;
    const spot = { x: xOf(at), y: yOf(at) };
    if (color === YELLOW) yellows.push(spot);
    else addToPatch(patches, color, spot);
  }
  return { yellows, patches: patches.filter((patch) => patch.samples >= FEWEST_GHOST_SAMPLES) };
}

/** His mouth shifts the samples' mean, so he is put at the step where the smallest circle holds them all. */
function locate(yellows) {
  const mean = (key) => yellows.reduce((sum, sample) => sum + sample[key], 0) / yellows.length;
  const [x, y] = [mean("x"), mean("y")];
  const near = (value, steps) => (Math.round(value * CELL_STEPS) + steps) / CELL_STEPS;
  const across = [0, -1, 1].map((steps) => ({ x: near(x, steps), y: Math.round(y) }));
  const down = [0, -1, 1].map((steps) => ({ x: Math.round(x), y: near(y, steps) }));
  const reach = (place) => Math.max(...yellows.map((spot) => (spot.x - place.x) ** 2 + (spot.y - place.y) ** 2));
  return lowest([...across, ...down], reach);
}

/** The centre that he is making for in the picture, the one behind him, and the steps that are left. */
function legOf({ x, y }, before, tickSteps) {
  const [low, high] = [cellAt(Math.floor(x), Math.floor(y)), cellAt(Math.ceil(x), Math.ceil(y))];
  if (low === high && before.to === low) return { ...before, steps: 0, resting: before.steps === 0 };
  if (low === high) return { to: low, from: before.to, steps: 0 };
  const steps = Math.round((x - Math.floor(x) + y - Math.floor(y)) * CELL_STEPS);
  const [arrived, lowIsNearer] = [before.steps <= tickSteps, distance(before.to, low) < distance(before.to, high)];
  return lowIsNearer === arrived ? { to: high, from: low, steps: CELL_STEPS - steps } : { to: low, from: high, steps };
}

/** The first centre that a key sent now can act on. The picture is one step old. */
function junctionOf({ to, from, steps, resting }, wanted, lagMs) {
  const spareSteps = steps - 1 - Math.ceil(lagMs / STEP_MS);
  if (spareSteps > 0 || resting) return { cell: to, from, spareSteps, time: steps / CELL_STEPS };
  const onward = Object.values(WAYS).find((way) => beside(from, way) === to);
  const next = [wanted, onward].map((way) => way && beside(to, way)).find(isOpen);
  if (next === undefined) return { cell: to, from, spareSteps: 0, time: steps / CELL_STEPS };
  return { cell: next, from: to, spareSteps: spareSteps + CELL_STEPS, time: steps / CELL_STEPS + 1 };
}

function trackPills(samples, pacCell, memory, nowMs) {
  const isGone = (cell) => cell === pacCell || !samples[CENTRES[cell]];
  // A ghost's eyes are white too, but they have neighbours.
  const isPlain = (at) => samples[at] === WHITE && !samples[at - 1] && !samples[at + 2];
  const { route = [] } = memory;
  if (route.some((cell) => MAZE[cell] === "O" && cell === pacCell)) memory.scaredUntilMs = nowMs + SCARED_MS;
  memory.route = route.filter((cell) => !isGone(cell));
  const isNew = (cell) => isPlain(CENTRES[cell]) && cell !== pacCell && !route.includes(cell);
  if (PILL_CELLS.some(isNew)) memory.route = PILL_CELLS.filter((cell) => !isGone(cell));
  if (memory.route.length !== route.length || !memory.looksSincePill) memory.looksSincePill = new Uint16Array(CELLS);
  memory.looksSincePill[pacCell]++;
}

function trackGhosts(patches, before) {
  return patches.map(({ color, left, right, top, bottom }) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const apart = (ghost) => Math.abs(ghost.x - x) + Math.abs(ghost.y - y);
    const near = before.filter((ghost) => apart(ghost) < 1);
    const last = lowest(near, (ghost) => apart(ghost) + (ghost.color !== color)) ?? { x, y };
    const [dx, dy] = [x - last.x, y - last.y];
    const moved = Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy)];
    const way = Math.abs(Math.abs(dx) - Math.abs(dy)) > 0.15 ? moved : inHouse(cellAt(x, y)) ? undefined : last.way;
    return { x, y, color, way, corner: CORNERS.get(color) ?? last.corner };
  });
}

/** Shortens the route, if it can, by turning its first stretch round or putting that off until later. */
function polish(start, route) {
  const stops = [start, ...route, END];
  const links = stops.map((cell, at) => distance(cell, stops[at + 1] ?? END));
  for (let cut = 1; cut <= route.length; cut++) {
    const last = stops[cut];
    if (distance(start, last) + distance(stops[1], stops[cut + 1]) < links[0] + links[cut])
      return [...route.slice(0, cut).reverse(), ...route.slice(cut)];
    const savedCells = links[0] + links[cut] - distance(start, stops[cut + 1]);
    for (let at = cut + 1; savedCells > 1 && at <= route.length; at++) {
      const onwards = distance(stops[at], stops[1]) + distance(last, stops[at + 1]);
      const backwards = distance(stops[at], last) + distance(stops[1], stops[at + 1]);
      if (Math.min(onwards, backwards) - links[at] >= savedCells) continue;
      const stretch = onwards < backwards ? route.slice(0, cut) : route.slice(0, cut).reverse();
      return [...route.slice(cut, at), ...stretch, ...route.slice(at)];
    }
  }
  return route;
}

// For each time and cell: the odds of a ghost, those of a dangerous one, and a bit for each that is likely there.
const [odds, threats, likely] = [Float32Array, Float32Array, Uint8Array].map((Table) => new Table((DEPTH + 2) * CELLS));

function forecast(ghosts, junction, hunting, scaredTime, { berth, bite, aiming }) {
  for (const table of [odds, threats, likely]) table.fill(0);
  ghosts.forEach(({ x, y, color, way = [0, 0], corner }, index) => {
    const [aimX, aimY] = hunting || !corner ? [columnOf(junction.cell), rowOf(junction.cell)] : corner;
    const isThreat = (time) => color !== BLUE || time > scaredTime;
    const stay = (cell, arrival, chance) => {
      for (let time = Math.max(0, Math.ceil(arrival - berth)); time <= Math.min(DEPTH, arrival + berth); time++) {
        if (isThreat(time)) threats[time * CELLS + cell] += chance;
        if (Math.abs(time - arrival) > bite || chance < 0.2) continue;
        odds[time * CELLS + cell] = Math.max(odds[time * CELLS + cell], chance);
        likely[time * CELLS + cell] |= 1 << index;
      }
    };
    const walk = (cell, from, arrival, chance) => {
      if (arrival - berth > DEPTH || chance < 0.02) return;
      stay(cell, arrival, chance);
      // One that is about to enter the junction would be met head-on, between two cells.
      if (cell === junction.cell && arrival < berth && isThreat(1)) threats[CELLS + from] += chance;
      const exits = EXITS[cell].filter((next) => next !== from);
      const aimed = lowest(exits, (next) => Math.hypot(columnOf(next) - aimX, rowOf(next) - aimY));
      const share = (next) => (1 - aiming) / exits.length + (next === aimed ? aiming : 0);
      for (const next of exits) walk(next, cell, arrival + GHOST_CELL_TIME, chance * share(next));
    };
    const [toX, toY] = [Math.round(x + 0.35 * way[0]), Math.round(y + 0.35 * way[1])];
    const arrival = ((toX - x) * way[0] + (toY - y) * way[1]) * GHOST_CELL_TIME - junction.time;
    const [to, from] = [cellAt(toX, toY), cellAt(toX - way[0], toY - way[1])];
    if (inHouse(to) && (to === from || color === BLUE)) return;
    stay(from, arrival - GHOST_CELL_TIME, 1);
    walk(to, from, arrival, 1);
  });
}

/**
 * Tries every path of DEPTH cells that turns back at most once, and keeps the extremes for each first cell. `prey` is
 * how many ghosts it may expect to catch, and `wait` is the sum of the times until it does.
 */
function explore(junction, route, scaredGhosts, scaredTime, { fading }) {
  // The route is a linked list, so that eating a pill and putting it back cost next to nothing.
  const [after, before, left] = [new Uint8Array(CELLS), new Uint8Array(CELLS), new Uint8Array(CELLS)];
  const outcomes = new Map();
  let [routeCells, extremes] = [0];
  for (const cell of route) {
    routeCells += distance(before[END], cell);
    before[cell] = before[END];
    after[before[END]] = cell;
    before[END] = cell;
    left[cell] = 1;
  }

  function visit(cell, from, time, mayTurn, powered, eaten, prey, wait, risk, rest) {
    const at = time * CELLS + cell;
    const caught = likely[at] & ~eaten & (powered ? -1 : time < scaredTime ? scaredGhosts : 0);
    const catches = caught ? odds[at] * (caught & (caught - 1) ? 2 : 1) : 0;
    prey += catches;
    wait += catches * time;
    if (threats[at] && time > 0 && !powered) risk = Math.max(risk, Math.min(1, threats[at]) * fading ** time);
    const pill = left[cell];
    const back = before[cell];
    const forth = after[cell];
    if (pill) {
      rest += distance(back, forth) - distance(back, cell) - distance(cell, forth);
      powered ||= MAZE[cell] === "O";
      after[back] = forth;
      before[forth] = back;
      left[cell] = 0;
    }
    if (time > 0 && (time === DEPTH || after[END] === END)) {
      const cells = time + rest + Math.min(distance(cell, after[END]), distance(cell, before[END]));
      const path = { cells, prey: rounded(prey), wait, risk: rounded(risk) };
      for (let place = 0; place < EXTREMES.length; place++) {
        if (!extremes[place] || EXTREMES[place](path, extremes[place]) < 0) extremes[place] = path;
      }
    } else {
      const pillIsBehind = pill && distance(from, after[END]) < distance(cell, after[END]);
      const turns = time === 0 || (mayTurn && (caught || pillIsBehind || threats[at + 2 * CELLS] > 0));
      for (const next of EXITS[cell]) {
        if (time === 0) outcomes.set(next, (extremes = []));
        if (next !== from) visit(next, cell, time + 1, mayTurn, powered, eaten | caught, prey, wait, risk, rest);
        else if (turns) visit(next, cell, time + 1, time === 0, powered, eaten | caught, prey, wait, risk, rest);
      }
    }
    if (!pill) return;
    after[back] = before[forth] = cell;
    left[cell] = 1;
  }

  visit(junction.cell, junction.from, 0, true, false, 0, 0, 0, 0, routeCells);
  return outcomes;
}

function extract(raw, memory, info) {
  const samples = new Int32Array(raw.data.buffer);
  const { yellows, patches } = scan(samples, Math.abs(memory.scaredUntilMs - info.nowMs) < BLINKING_MS);
  const ghosts = (memory.ghosts = trackGhosts(patches, memory.ghosts ?? []));
  if (!yellows.length) return {};
  const pac = locate(yellows);
  trackPills(samples, cellAt(pac.x, pac.y), memory, info.nowMs);
  memory.leg = legOf(pac, memory.leg ?? { to: START, steps: 0 }, Math.round(info.tickMs / STEP_MS));
  for (const { action } of [info, ...info.pending]) memory.wanted = WAYS[action] ?? memory.wanted;
  const junction = junctionOf(memory.leg, memory.wanted, info.lagMs);
  if (junction.spareSteps >= KEY_STEPS) memory.route = polish(junction.cell, memory.route);
  if (junction.spareSteps > KEY_STEPS) return {};

  const scaredTime = ((memory.scaredUntilMs ?? 0) - info.nowMs) / (STEP_MS * CELL_STEPS) - junction.time - 1;
  const scaredGhosts = ghosts.reduce((bits, { color }, index) => bits | ((color === BLUE) << index), 0);
  forecast(ghosts, junction, samples[CENTRES[0]] !== BLUE, scaredTime, info.params);
  const outcomes = explore(junction, memory.route, scaredGhosts, scaredTime, info.params);
  const fewestCells = Math.min(...Array.from(outcomes.values(), ([shortest]) => shortest?.cells ?? Infinity));
  const state = {};
  for (const [name, way] of Object.entries(WAYS)) {
    const next = beside(junction.cell, way);
    if (!outcomes.has(next)) continue;
    const paths = outcomes.get(next).map(({ cells, prey, wait, risk }) => {
      return { detour_cells: cells - fewestCells, prey, wait_cells: rounded(wait), risk };
    });
    state[name] = { paths, idled: Math.min(MOST_IDLED, memory.looksSincePill[next] >> 1) };
  }
  return state;
}
