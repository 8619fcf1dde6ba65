// Plays the next second ahead with the game's physics. For each action, it says how two sequences of keys that start
// with it end, the safest and the furthest: ground gained, close calls, and steps lost to a death. Each decision varies
// the sequences that the last one began, so the search is spread over many. Lengths are in pixels, and speeds in pixels
// a step.

const { abs, floor, max, min, random, round, sign } = Math;

// An action's index is its steering, plus JUMP.
const ACTIONS = ["wait", "left", "right", "run_right", "jump", "jump_left", "jump_right", "run_jump_right"];
const PUSH = [0, -0.6, 0.6, 1.2];
const JUMP = 4;
const [EMPTY, LEDGE, SOLID] = [0, 1, 2];
const [TILE, ROWS, COLUMNS] = [16, 15, 400];
const [LOWEST_FLOOR_Y, PIT_Y] = [223, 250];
const [HALF_WIDTH, STRIDE] = [4, 8];
const [FRICTION, DRAG, GRAVITY] = [0.89, 0.85, 3];
const [LIFT, JUMP_STEPS, WALL_JUMP_STEPS] = [-1.9, 7, 6];
const [WALKER_SPEED, SHELL_SPEED, HOP_SPEED] = [1.75, 11, -10];
const [PLANT_SPEED, PLANT_REST_STEPS, PLANT_SHY_PX] = [-8, 40, 24];
const REACH = { goomba: 12, red_koopa: 12, green_koopa: 12, spiky: 12, plant: 8, shell: 16 };
const STEP_MS = 33;
const PHASES_MS = Array.from({ length: 3 * STEP_MS }, (_, third) => (third + 0.5) / 3);

const [HORIZON, TRIES, TRIES_IN_DANGER] = [30, 14, 32];
const [MARGIN_PX, FEW_PHASES] = [14, 5];
// Each sorts outcomes by how long he lives, and then by one fact. The later facts break ties.
const EXTREMES = [
  (one, other) =>
    one.lost_steps - other.lost_steps ||
    one.pit_steps - other.pit_steps ||
    one.closeness - other.closeness ||
    other.gain_px - one.gain_px,
  (one, other) => one.lost_steps - other.lost_steps || other.gain_px - one.gain_px || one.closeness - other.closeness,
];

// Ground that has not been seen is empty, so a sequence that lands there counts as a fall.
const level = new Uint8Array(COLUMNS * TILE);
// `>> 4` turns pixels into tiles. The tile that a figure's feet are in never stops it.
const tileAt = (x, y) => (y < 0 ? EMPTY : level[(max(x, 0) >> 4) * TILE + min(y >> 4, ROWS - 1)]);
const stops = (it, x, y, kind) => tileAt(x, y) >= kind && (x >> 4 !== it.x >> 4 || y >> 4 !== it.y >> 4);
const edgeStops = (it, y, kind) => stops(it, it.x - HALF_WIDTH, y, kind) || stops(it, it.x + HALF_WIDTH, y, kind);
const pick = (count) => floor(random() * count);

function rememberTiles({ tiles, column }) {
  for (let row = 0; row < ROWS; row++) {
    for (let c = 0, line = tiles[row]; c < line.length; c++) {
      level[(column + c) * TILE + row] = line[c] === "#" || line[c] === "?" ? SOLID : line[c] === "-" ? LEDGE : EMPTY;
    }
  }
}

// `wall` is the side of a wall that he slides down. `boost` counts down a jump, or up to 0 a jump off a wall.
function copyBody({ x, y, h, vx, vy, grounded, wall = 0, boost = 0, kick = 0, mayJump = false }) {
  return { x, y, h, vx, vy, grounded, wall, boost, kick, mayJump };
}

function moveAcross(it) {
  const side = it.vx > 0 ? 1 : -1;
  for (let left = abs(it.vx); left > 0; left -= STRIDE) {
    const x = it.x + side * min(left, STRIDE);
    const front = x + side * HALF_WIDTH;
    const head = stops(it, front, it.y - it.h, SOLID);
    const feet = stops(it, front, it.y, SOLID);
    it.wall = head && feet ? side : 0;
    if (head || feet || (it.h > TILE && stops(it, front, it.y - it.h / 2, SOLID))) {
      it.x = ((it.x + side * HALF_WIDTH) & -TILE) + (side > 0 ? TILE - HALF_WIDTH - 1 : HALF_WIDTH);
      it.vx = 0;
      return;
    }
    it.x = max(x, 0);
  }
}

function moveUpOrDown(it) {
  it.grounded = false;
  for (let left = abs(it.vy); left > 0; left -= STRIDE) {
    const y = it.y + sign(it.vy) * min(left, STRIDE);
    if (it.vy > 0 && (edgeStops(it, y + 1, LEDGE) || edgeStops(it, y, SOLID))) {
      it.y = ((it.y - 1) & -TILE) + TILE - 1;
      it.grounded = true;
      return;
    }
    if (it.vy < 0 && edgeStops(it, y - it.h, SOLID)) {
      it.y = ((it.y - it.h) & -TILE) + it.h;
      it.vy = it.boost = 0;
      return;
    }
    it.y = y;
  }
}

function stepMario(it, action) {
  const jumps = action >= JUMP;
  const push = PUSH[action % JUMP];
  if (it.boost < 0 && (jumps || (!it.grounded && !it.wall))) {
    it.vx = it.kick;
    it.vy = 2 * it.boost++;
  } else if (!jumps) it.boost = 0;
  else if (it.mayJump && (it.grounded || it.wall)) {
    it.boost = it.grounded ? JUMP_STEPS : -WALL_JUMP_STEPS;
    it.vy = it.grounded ? LIFT * it.boost : 2 * it.boost;
    if (!it.grounded) it.vx = it.kick = -it.wall * WALL_JUMP_STEPS;
    it.grounded = false;
  } else if (it.boost > 0) it.vy = LIFT * it.boost--;
  it.vx = abs(it.vx + push) < 0.5 ? 0 : it.vx + push;
  if (push * it.wall <= 0 || it.vy < 0 || it.grounded) it.wall = 0;
  it.mayJump = !jumps && (it.grounded || it.wall !== 0);
  if (it.wall) it.vy /= 2;
  moveAcross(it);
  moveUpOrDown(it);
  it.vx *= FRICTION;
  it.vy = it.vy * DRAG + (it.grounded ? 0 : GRAVITY);
}

function bounce(it, y) {
  it.y = y;
  it.boost = JUMP_STEPS + 1;
  it.vy = LIFT * it.boost;
  it.grounded = false;
}

// The game steps a little more often than decisions are made, so which decision a step obeys depends on their phase.
const firstStepMs = (phaseMs, afterMs) => phaseMs + STEP_MS * (floor((afterMs - phaseMs) / STEP_MS) + 1);
const decisionAt = (ms, info) => floor((ms - info.lagMs) / info.tickMs);

// Replays the last tick under each phase that is still possible, and keeps those that put Mario where he is seen.
function trackMario(seen, memory, info) {
  const before = memory.mario ?? copyBody({ ...seen, vy: GRAVITY, grounded: true, mayJump: true });
  const replays = new Map();
  const replay = (phaseMs) => {
    const fromMs = firstStepMs(phaseMs, info.nowMs - info.tickMs);
    const key = 2 * decisionAt(fromMs, info) + (fromMs + STEP_MS <= info.nowMs ? 1 : 0);
    if (replays.has(key)) return replays.get(key);
    const it = copyBody(before);
    for (let ms = fromMs; ms <= info.nowMs; ms += STEP_MS) stepMario(it, memory.sent[decisionAt(ms, info)] ?? 0);
    replays.set(key, it);
    return it;
  };
  const isSeen = (it) => abs(it.x - seen.x) < 0.2 && abs(it.y - seen.y) < 0.2;
  let phases = memory.phases.filter((phaseMs) => isSeen(replay(phaseMs)));
  // The game pauses while he grows or shrinks.
  if (!phases.length && isSeen(before)) return before;
  if (!phases.length) phases = PHASES_MS.filter((phaseMs) => isSeen(replay(phaseMs)));
  if (phases.length) memory.phases = phases;
  memory.phaseMs = memory.phases[memory.phases.length >> 1];
  const it = replay(memory.phaseMs);
  if (phases.length) return it;
  const touches = ({ x, y }) => abs(x - seen.x) < 2 * TILE && abs(y - seen.y) < 2 * TILE;
  if (memory.walkers.some(touches) && it.vy > 0 && !seen.onGround && seen.vy > LIFT * JUMP_STEPS) bounce(it, seen.y);
  else it.vy = seen.onGround ? GRAVITY : seen.vy * DRAG + GRAVITY;
  return copyBody({ ...it, x: seen.x, y: seen.y, vx: seen.vx * FRICTION, grounded: seen.onGround });
}

function nextFall({ vy, grounded }, winged) {
  if (winged) return grounded ? HOP_SPEED : vy * 0.95 + 0.6;
  return vy * DRAG + (grounded ? 0 : 2);
}

// One that has just landed keeps its falling speed for a while, and one that has just turned shows no speed.
function trackWalker(sprite, walkers) {
  const { kind, x, y, vx, vy } = sprite;
  const before = walkers.find((it) => it.kind === kind && abs(it.x + vx - x) < 2 && abs(it.y + vy - y) < TILE);
  const grounded = y % TILE === TILE - 1 && vy >= 0 && edgeStops(sprite, y + 1, LEDGE);
  const fall = grounded ? max(before ? nextFall(before, false) : 0, 0.1) : vy;
  const side = abs(vx) >= WALKER_SPEED ? sign(vx) : kind === "shell" ? -sign(vx) : -(before?.side ?? 1);
  return { kind, winged: sprite.winged, x, y, h: sprite.h, vx, vy: fall, grounded, side };
}

function forecastWalker(walker) {
  const { kind, winged, h } = walker;
  const it = copyBody(walker);
  const path = [];
  let speed = walker.side * (kind === "shell" ? SHELL_SPEED : WALKER_SPEED);
  for (let step = 0; step < HORIZON; step++) {
    const atCliff = kind === "red_koopa" && it.grounded && !tileAt(it.x + speed + sign(speed) * HALF_WIDTH, it.y + 1);
    it.vx = atCliff ? 0 : speed;
    it.vy = nextFall(it, winged);
    moveAcross(it);
    if (!it.vx) speed = -speed;
    moveUpOrDown(it);
    path.push(it.x, it.y);
  }
  return { h, path, reach: REACH[kind], soft: kind !== "spiky" && kind !== "shell" };
}

// A plant rests in its pipe, out of sight, and then shoots up unless Mario is near. So plants are remembered.
function forecastPlant({ x, y, h, vy, seenMs }, mario, nowMs) {
  const path = [];
  let rested = (nowMs - seenMs) / STEP_MS;
  if (rested > PLANT_REST_STEPS && abs(x - mario.x) < PLANT_SHY_PX) rested = -Infinity;
  for (let step = 0, hidden = seenMs < nowMs; step < HORIZON; step++) {
    if (hidden && ++rested > PLANT_REST_STEPS) [hidden, vy] = [false, PLANT_SPEED];
    else vy = hidden ? 0 : vy * 0.9 + 0.1;
    y += vy;
    path.push(x, y);
  }
  return { h, path, reach: REACH.plant, soft: false };
}

function forecastEnemies({ sprites, mario }, memory, nowMs) {
  const { plants, walkers } = memory;
  memory.walkers = [];
  for (const sprite of sprites) {
    if (sprite.kind === "plant") plants.set(sprite.x, { ...sprite, seenMs: nowMs });
    else if (REACH[sprite.kind]) memory.walkers.push(trackWalker(sprite, walkers));
  }
  const enemies = memory.walkers.map(forecastWalker);
  for (const [x, plant] of plants) {
    if (x < mario.x - 10 * TILE) plants.delete(x);
    else enemies.push(forecastPlant(plant, mario, nowMs));
  }
  return enemies;
}

// `turns` has, for each step, the place in `keys` that it obeys. A negative one is a decision that was already sent.
function playOut(keys, { mario, enemies, turns, sent, marginPx }) {
  const it = copyBody(mario);
  let [gain, closeness, pit_steps, stomps, stomped, step] = [0, 0, 0, 0, 0, 0];
  for (let alive = true; alive && step < HORIZON; step += alive ? 1 : 0) {
    const wasGrounded = it.grounded;
    stepMario(it, turns[step] < 0 ? (sent[sent.length + turns[step]] ?? 0) : keys[turns[step]]);
    alive = it.y < PIT_Y;
    gain += it.x - mario.x;
    if (it.y > LOWEST_FLOOR_Y) pit_steps++;
    for (let index = 0; index < enemies.length; index++) {
      const { path, h, reach, soft } = enemies[index];
      const below = it.y - path[2 * step + 1];
      const gap = max(abs(it.x - path[2 * step]) - reach, -h - below, below - it.h);
      if (gap >= marginPx || stomped & (1 << index)) continue;
      closeness += (1 - max(gap, 0) / marginPx) ** 2;
      if (gap >= 0) continue;
      if (soft && it.vy > 0 && below <= 0 && !(it.grounded && wasGrounded)) {
        bounce(it, it.y - below - h / 2);
        stomped |= 1 << index;
        stomps++;
      } else alive = false;
    }
  }
  return { gain_px: gain / HORIZON, closeness, pit_steps, stomps, lost_steps: step < HORIZON ? 2 * HORIZON - step : 0 };
}

// Changes the steering for a while, or puts in a jump, or takes one out.
function vary(keys) {
  const varied = keys.slice();
  do {
    const from = floor(random() ** 2 * HORIZON * 0.8);
    const change = pick(5);
    const steering = pick(PUSH.length);
    const to = min(HORIZON, from + 1 + floor(change < 3 ? random() ** 2 * HORIZON : random() * 10));
    for (let turn = from; turn < to; turn++) {
      const old = varied[turn];
      varied[turn] = change < 3 ? (old & JUMP) + steering : (old % JUMP) + (change === 3 ? JUMP : 0);
    }
    if (change === 3 && from > 0) varied[from - 1] %= JUMP;
  } while (random() < 0.5);
  return varied;
}

// Gives each action a sequence for each of EXTREMES. `begun` are those that the last decision began.
function search(begun, scene) {
  const options = ACTIONS.map(() => []);
  const leads = [];
  const consider = (keys) => {
    const tried = { keys, outcome: playOut(keys, scene) };
    for (const kept of [options[keys[0]], leads]) {
      EXTREMES.forEach((order, at) => {
        if (!kept[at] || order(tried.outcome, kept[at].outcome) <= 0) kept[at] = tried;
      });
    }
  };
  for (const keys of begun) ACTIONS.forEach((_, action) => consider(keys.slice().fill(action, 0, 1)));
  const inDanger = ({ outcome }) => outcome.lost_steps > 0 || outcome.closeness > 0 || outcome.gain_px < TILE;
  for (let tries = 0; tries < (inDanger(leads[0]) ? TRIES_IN_DANGER : TRIES); tries++) {
    const { keys } = leads[tries % 3 ? 0 : 1];
    consider(vary(tries % 4 ? keys : keys.slice().fill(pick(PUSH.length))));
  }
  return options;
}

function afterOneTurn({ keys }) {
  const rest = new Uint8Array(HORIZON + 1);
  rest.set(keys.subarray(1));
  return rest;
}

function describe({ outcome }) {
  return { ...outcome, gain_px: round(outcome.gain_px * 100) / 100, closeness: round(outcome.closeness * 1000) / 1000 };
}

function extract(raw, memory, info) {
  if (!memory.sent) Object.assign(memory, { sent: [], phases: PHASES_MS, phaseMs: 0, walkers: [], plants: new Map() });
  const { sent } = memory;
  const decision = round(info.nowMs / info.tickMs);
  const lastAction = ACTIONS.indexOf(info.pending.at(-1)?.action ?? info.action);
  while (sent.length < decision) sent.push(lastAction);
  rememberTiles(raw);
  const mario = (memory.mario = trackMario(raw.mario, memory, info));
  mario.h = raw.mario.h;

  const nextMs = firstStepMs(memory.phaseMs, info.nowMs);
  const turns = [];
  for (let step = 0; step < HORIZON; step++) turns.push(decisionAt(nextMs + step * STEP_MS, info) - decision);
  // Until the phase is known, a key may be held for a step longer than planned.
  const marginPx = memory.phases.length > FEW_PHASES ? 2 * MARGIN_PX : MARGIN_PX;
  const scene = { mario, turns, sent, marginPx, enemies: forecastEnemies(raw, memory, info.nowMs) };
  const begun = memory.options
    ? [...new Set(memory.options[lastAction])].map(afterOneTurn)
    : [new Uint8Array(HORIZON + 1)];
  memory.options = search(begun, scene);
  return Object.fromEntries(ACTIONS.map((name, action) => [name, memory.options[action].map(describe)]));
}
