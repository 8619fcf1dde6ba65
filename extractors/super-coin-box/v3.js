// Says what would follow from each action: how long until the coin, how close enemies or a fall come, and how many
// enemies get stamped on. Each layout is surveyed once, into a graph of poses (a place and a point in a jump) that are
// a tick apart. A search back from the coin gives each pose its way there, and actions are tried out along those ways.
// Of an action's trials, the state has a few that are each the extreme of one fact. The rules weigh these.

// The game's clock counts a frame as a little less than it lasts.
const [FRAME_MS, FRAME_S, TICK_FRAMES, TICK_MS] = [1000 / 60, 0.01644, 2, 2000 / 60];
const [RUN_PX_PER_S, JUMP_PX_PER_S, BOUNCE_PX_PER_S, GRAVITY_PX_PER_S2] = [200, 300, 100, 500];
const SIZE_PX = 20; // Of tiles, the player and enemies.
const [MIN_X_PX, MAX_X_PX, MIN_Y_PX, MAX_Y_PX] = [2, 479, -16, 322];
const [COIN_REACH_PX, GOAL_REACH_PX, STAMP_REACH_PX] = [17, 14, 14];
const [NEAR_PX, OVERHEAD_PX] = [12, 4];
const ACTIONS = ["wait", "left", "right", "jump", "jump_left", "jump_right"];
const [DIRECTIONS, FIRST_JUMP] = [[0, -1, 1, 0, -1, 1], 3];
const [BORDER_TILES, GRID_SIDE] = [8, 48];
const [X_STEP_PX, APEX_STEP_PX, VY_STEP_PX_PER_S] = [SIZE_PX / 3, 10, 16.44];
const [X_STEPS, APEX_STEPS, VY_STEPS, MAX_POSES] = [73, 48, 64, 2 ** 15];
// A step that fails if corners are missed by SURVEY_MARGIN_PX counts as TIGHT_TICKS long, so ways go round it.
const [MARGIN_PX, SURVEY_MARGIN_PX, TIGHT_TICKS] = [0.5, 2, 40];
const [SURVEY_POSES, SEARCH_POSES] = [400, 4000]; // The work of one decision.
const HOLD_TICKS = [1, 3, 7, 14];
const SURVEY_HOLD_TICKS = [10]; // Fewer trials leave time for the survey.
const [SIGHT_TICKS, MAX_TICKS, AFTER_COIN_TICKS, SLIP_TICKS, UNKNOWN_TICKS] = [26, 56, 8, 4, 200];
// What is further off is less sure, and leaves more time to dodge.
const FADE = Array.from({ length: MAX_TICKS + AFTER_COIN_TICKS + 1 }, (_, tick) => 0.92 ** tick);
// Each sorts trials by its first fact, and the later ones break ties.
const EXTREMES = [
  (one, other) => one.harm - other.harm || one.closeness - other.closeness || one.ticks - other.ticks,
  (one, other) => one.harm - other.harm || one.ticks - other.ticks || one.closeness - other.closeness,
  (one, other) => other.stamps - one.stamps || one.ticks - other.ticks || one.harm - other.harm,
];

const shows = (name) => (object) => object.frame?.startsWith?.(name);
const rounded = (share) => Math.round(share * 1000) / 1000;
const cellOf = (px) => (px / SIZE_PX + BORDER_TILES) | 0;
const edgeOf = (cell) => (cell - BORDER_TILES) * SIZE_PX;
const isOut = ({ x, y }) => x < MIN_X_PX || x > MAX_X_PX || y < MIN_Y_PX || y > MAX_Y_PX;
const makeBody = (x, y, vy, standing) => ({ x, y, vy, standing });
const copyOf = ({ x, y, vy, standing }) => makeBody(x, y, vy, standing);

/** Moves a body by one frame, and says whether a wall stopped it. */
function move(walls, body, vx, marginPx) {
  let x = body.x + vx * FRAME_S;
  const column = cellOf(vx > 0 ? x + SIZE_PX : x);
  const head = cellOf(body.y + 0.01);
  const feet = cellOf(body.y + SIZE_PX - 0.01);
  const stopped = vx !== 0 && walls[head * GRID_SIDE + column] + walls[feet * GRID_SIDE + column] > 0;
  if (stopped) x = edgeOf(vx > 0 ? column - 1 : column + 1);

  const vy = body.vy + GRAVITY_PX_PER_S2 * FRAME_S;
  const y = body.y + vy * FRAME_S;
  const row = cellOf(vy > 0 ? y + SIZE_PX : y);
  // A body that clips a corner by less than it sinks in is pushed off it.
  const sunkPx = vx === 0 ? 0 : y + SIZE_PX - edgeOf(row);
  const gripPx = 0.01 + (vy <= 0 ? -marginPx : body.standing ? 0 : Math.min(9, sunkPx + marginPx));
  const from = vy > 0 ? feet : head;
  let hit = false;
  for (let across = cellOf(x + gripPx); row !== from && across <= cellOf(x + SIZE_PX - gripPx); across++) {
    hit ||= walls[row * GRID_SIDE + across] > walls[from * GRID_SIDE + across];
  }
  body.x = x;
  body.y = hit ? edgeOf(vy > 0 ? row - 1 : row + 1) : y;
  body.vy = hit ? 0 : vy;
  body.standing = hit && vy > 0;
  return stopped;
}

function act(walls, body, action, frames, marginPx) {
  for (let frame = 0; frame < frames; frame++) {
    if (action >= FIRST_JUMP && body.standing) body.vy = -JUMP_PX_PER_S;
    move(walls, body, DIRECTIONS[action] * RUN_PX_PER_S, marginPx);
  }
}

/** A flight is known by its apex, which rounding cannot wear away as it would a height. */
function keyOf({ x, y, vy, standing }) {
  const apexPx = y - (vy * vy) / (2 * GRAVITY_PX_PER_S2) - (vy * FRAME_S) / 2;
  const phase = standing ? 0 : ((vy + JUMP_PX_PER_S) / VY_STEP_PX_PER_S + 1.4) | 0;
  return (((apexPx / APEX_STEP_PX + 12.5) | 0) * VY_STEPS + phase) * X_STEPS + ((x / X_STEP_PX + 0.5) | 0);
}

const poseOf = (map, body) => (isOut(body) ? 0 : map.poseOf[keyOf(body)]);

/** The number of a body's pose, from 1. It is added to the map if it is new. */
function addPose(map, body) {
  const key = keyOf(body);
  if (!map.poseOf[key] && map.count < MAX_POSES - 1) {
    const pose = (map.poseOf[key] = ++map.count);
    map.x[pose] = Math.round(body.x / X_STEP_PX) * X_STEP_PX;
    map.y[pose] = body.y;
    map.vy[pose] = body.vy;
    map.standing[pose] = +body.standing;
  }
  return map.poseOf[key];
}

function makeMap({ name, tiles, solid }) {
  const map = { name, count: 0, surveyed: 0, coin: null, toCoin: null, toFooting: null };
  map.walls = new Uint8Array(GRID_SIDE * GRID_SIDE);
  for (const field of ["x", "y", "vy", "standing"]) map[field] = new Float32Array(MAX_POSES);
  map.poseOf = new Uint16Array(X_STEPS * APEX_STEPS * VY_STEPS);
  // The edges into each pose, as linked lists. An edge is its source pose times 6, plus its action.
  map.firstEdge = new Int32Array(MAX_POSES);
  map.nextEdge = new Int32Array(MAX_POSES * ACTIONS.length);
  map.edgeTicks = new Uint8Array(MAX_POSES * ACTIONS.length);
  for (const [row, line] of tiles.entries()) {
    for (const [column, tile] of line.entries()) {
      if (!solid.includes(tile)) continue;
      map.walls[(row + BORDER_TILES) * GRID_SIDE + column + BORDER_TILES] = 1;
      if (tiles[row - 1]?.[column] < 0) addPose(map, makeBody(column * SIZE_PX, (row - 1) * SIZE_PX, 0, true));
    }
  }
  return map;
}

function surveyPose(map, pose) {
  const standing = map.standing[pose] === 1;
  for (let action = 0; action < (standing ? ACTIONS.length : FIRST_JUMP); action++) {
    const body = makeBody(map.x[pose], map.y[pose], map.vy[pose], standing);
    const clumsy = copyOf(body);
    act(map.walls, body, action, TICK_FRAMES, 0);
    act(map.walls, clumsy, action, TICK_FRAMES, SURVEY_MARGIN_PX);
    if (isOut(body)) continue;
    const to = addPose(map, body);
    const edge = pose * ACTIONS.length + action;
    map.edgeTicks[edge] = clumsy.vy === body.vy ? 1 : TIGHT_TICKS;
    map.nextEdge[edge] = map.firstEdge[to];
    map.firstEdge[to] = edge;
  }
}

/** Ways to the poses that `isGoal`: `ticks` is 1 at a goal and 0 where no way is known, and `action` leads on. */
function makeWays({ count }, isGoal) {
  const [ticks, action, queue] = [new Uint16Array(count + 1), new Uint8Array(count + 1), new Uint16Array(MAX_POSES)];
  let end = 0;
  for (let pose = 1; pose <= count; pose++) if (isGoal(pose)) ticks[(queue[end++] = pose)] = 1;
  return { ticks, action, queue, next: 0, end };
}

function extendWays({ firstEdge, nextEdge, edgeTicks }, ways) {
  const { ticks, action, queue } = ways;
  for (let work = 0; work < SEARCH_POSES && ways.next < ways.end; work++) {
    const pose = queue[ways.next++ % MAX_POSES];
    for (let edge = firstEdge[pose]; edge; edge = nextEdge[edge]) {
      const from = (edge / ACTIONS.length) | 0;
      const total = ticks[pose] + edgeTicks[edge];
      if (ticks[from] && ticks[from] <= total) continue;
      ticks[from] = total;
      action[from] = edge % ACTIONS.length;
      queue[ways.end++ % MAX_POSES] = from;
    }
  }
}

const touches = (x, y, coin, reachPx) => Math.abs(x - coin.x) < reachPx && Math.abs(y - coin.y) < reachPx;

/** Does a decision's share of the survey, then of the ways to a footing, then of the ways to the coin. */
function study(map, coin) {
  if (map.surveyed < map.count) {
    for (let work = 0; work < SURVEY_POSES && map.surveyed < map.count; work++) surveyPose(map, ++map.surveyed);
    return;
  }
  const toFooting = (map.toFooting ??= makeWays(map, (pose) => map.standing[pose]));
  if (toFooting.next < toFooting.end) return extendWays(map, toFooting);
  if (map.coin && touches(map.coin.x, map.coin.y, coin, 1)) return extendWays(map, map.toCoin);
  map.coin = coin;
  map.toCoin = makeWays(map, (pose) => touches(map.x[pose], map.y[pose], coin, GOAL_REACH_PX) && toFooting.ticks[pose]);
}

/** Sprites swell and shrink when a coin is taken, so they are placed by their middle and their feet. */
function placeOf({ x, y, w, h, vy }, camera, downPx = 0) {
  return makeBody(x + (w - SIZE_PX) / 2 + camera.x, y + h - SIZE_PX + downPx + camera.y, vy, vy === 0);
}

/** The player when an input sent now starts to move it, and how many frames away that is. */
function afterLag(walls, sprite, camera, info) {
  const player = placeOf(sprite, camera);
  // The game moves before it reads the keys, so the next frame is already settled.
  move(walls, player, sprite.vx, 0);
  let [frames, held] = [1, info.action];
  for (const { action, inMs } of [...info.pending, { inMs: info.lagMs }]) {
    const until = Math.max(frames, Math.ceil(inMs / FRAME_MS));
    act(walls, player, ACTIONS.indexOf(held), until - frames, 0);
    [frames, held] = [until, action];
  }
  return { player, lagFrames: frames };
}

/** x and y of each enemy at each tick, if none of them leaps. */
function foresee(walls, sprites, camera, lagFrames) {
  const paths = new Float32Array((SIGHT_TICKS + 1) * sprites.length * 2);
  sprites.forEach((sprite, index) => {
    const body = placeOf(sprite, camera);
    let vx = sprite.vx;
    for (let tick = 0; tick <= SIGHT_TICKS; tick++) {
      for (let frame = 0; frame < (tick ? TICK_FRAMES : lagFrames) && body.y < 2 * MAX_Y_PX; frame++) {
        if (move(walls, body, vx, 0) || (vx < 0 ? body.x < 1 : body.x > MAX_X_PX + 1)) vx = -vx;
      }
      paths[(tick * sprites.length + index) * 2] = body.x;
      paths[(tick * sprites.length + index) * 2 + 1] = body.y;
    }
  });
  return { paths, count: sprites.length };
}

/** Whether a tick's step from `old` to `body` is fatal. The trial notes close calls and stamps, which bounce. */
function meetEnemies({ paths, count }, tick, old, body, trial) {
  let fatal = false;
  for (let enemy = 0; enemy < count; enemy++) {
    const now = (tick * count + enemy) * 2;
    const then = now - count * 2;
    const dx = Math.abs(body.x - paths[now]);
    const dy = body.y - paths[now + 1];
    const gapPx = Math.max(dx, Math.abs(dy)) - SIZE_PX;
    if (gapPx > NEAR_PX || trial.stamped & (1 << enemy)) continue;
    const over = old.y + SIZE_PX <= paths[then + 1] && Math.max(dx, Math.abs(old.x - paths[then])) < STAMP_REACH_PX;
    if (over && gapPx <= 0) {
      body.y = old.y;
      body.vy = -BOUNCE_PX_PER_S;
      trial.stamped |= 1 << enemy;
      trial.stamps += FADE[tick];
    } else if (!over && dy > -SIZE_PX - OVERHEAD_PX) {
      fatal ||= gapPx <= 1;
      if (gapPx > 1) trial.closeness = Math.max(trial.closeness, FADE[tick] * (1 - gapPx / NEAR_PX) ** 2);
    }
  }
  return fatal;
}

/**
 * What follows from holding an action for some ticks, and then taking the shortest way. `harm` is how sure a death is,
 * and `closeness` how near the closest miss is, both from 0 to 1.
 */
function tryOut({ map, coin, enemies, player }, first, holdTicks) {
  const { toCoin, toFooting } = map;
  const trial = { holdTicks, ticks: 0, harm: 0, closeness: 0, stamps: 0, stamped: 0 };
  const body = copyOf(player);
  // A trial ends after so much progress, not so much time, or else dawdling would hide a jump that fails.
  const enoughTicks = (toCoin?.ticks[poseOf(map, player)] ?? 0) - SIGHT_TICKS;
  let [tick, lastTick, pose] = [0, toCoin ? MAX_TICKS : SIGHT_TICKS, 0];
  while (tick < lastTick) {
    const ways = trial.ticks || !toCoin ? toFooting : toCoin;
    const old = copyOf(body);
    const oldPose = pose;
    const led = tick >= holdTicks && ways?.ticks[pose] > 1;
    act(map.walls, body, led ? ways.action[pose] : tick < holdTicks ? first : 0, TICK_FRAMES, MARGIN_PX);
    tick++;
    const fatal = isOut(body) || (tick <= SIGHT_TICKS && meetEnemies(enemies, tick, old, body, trial));
    pose = poseOf(map, body);
    if (fatal) {
      trial.harm = FADE[tick];
      break;
    }
    if (!trial.ticks && touches(body.x, body.y, coin, COIN_REACH_PX)) {
      [trial.ticks, lastTick] = [tick, tick + AFTER_COIN_TICKS];
    }
    if (ways !== toCoin || !led || trial.ticks || !toCoin.ticks[pose]) continue;
    // The survey rounds places, so a step can fail when it is really taken.
    const slipped = toCoin.ticks[pose] > toCoin.ticks[oldPose] + SLIP_TICKS && !trial.stamped;
    if (toCoin.ticks[pose] <= enoughTicks || (slipped && tick > SIGHT_TICKS / 2)) break;
  }
  if (toCoin && pose && !toFooting.ticks[pose]) trial.harm = FADE[tick];
  const straightTicks = Math.hypot(body.x - coin.x, body.y - coin.y) / X_STEP_PX;
  trial.ticks ||= tick + (toCoin?.ticks[pose] || UNKNOWN_TICKS + straightTicks);
  return trial;
}

function describe({ ticks, harm, closeness, stamps }) {
  return {
    coin_ms: Math.round(ticks * TICK_MS),
    harm: rounded(harm),
    closeness: rounded(closeness),
    stamps: rounded(stamps),
  };
}

function extract({ objects, camera, tilemaps }, memory, info) {
  const sprite = objects.find(shows("player"));
  const coinSprite = objects.find(shows("coin"));
  // The coin is kept as the place of a player that is centred on it. A new one is too small to see at first.
  if (coinSprite) memory.coin = placeOf(coinSprite, camera, (SIZE_PX - coinSprite.h) / 2);
  const { coin } = memory;
  if (!sprite || !coin || !tilemaps.length) return {};
  if (memory.map?.name !== tilemaps[0].name) memory.map = makeMap(tilemaps[0]);
  const { map } = memory;
  study(map, coin);

  const { player, lagFrames } = afterLag(map.walls, sprite, camera, info);
  // An enemy that fades has been stamped on.
  const living = objects.filter(shows("enemy")).filter(({ alpha }) => alpha === undefined);
  const scene = { map, coin, player, enemies: foresee(map.walls, living, camera, lagFrames) };

  const state = {};
  memory.holds ??= ACTIONS.map(() => []);
  for (let action = 0; action < (player.standing ? ACTIONS.length : FIRST_JUMP); action++) {
    // What is left of the last decision's holds is tried too, so that a dodge once begun can be finished.
    const holds = new Set([...(map.toCoin ? HOLD_TICKS : SURVEY_HOLD_TICKS), ...memory.holds[action]]);
    const trials = [...holds].map((holdTicks) => tryOut(scene, action, holdTicks));
    const extremes = EXTREMES.map((order) => trials.reduce((one, other) => (order(other, one) < 0 ? other : one)));
    memory.holds[action] = extremes.map(({ holdTicks }) => Math.max(1, holdTicks - 1));
    state[ACTIONS[action]] = extremes.map(describe);
  }
  return state;
}
