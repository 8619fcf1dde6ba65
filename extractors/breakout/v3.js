// Breakout: follows the ball to where it will come down, then tries each spot from which the paddle could return it.
// For staying, and for going to each side, the state tells what a few pairs of shots would do, each pair the extreme of
// one fact: the bricks broken and seconds taken by the return and the shot after it, and whether they clear the wall.

const FRAME_MS = 1000 / 60;
const PADDLE_PX_PER_S = 280;
// The game updates every 16 ms, so the paddle can stop only at multiples of this from where it is.
const PADDLE_STEP_PX = PADDLE_PX_PER_S * 0.016;
const PUSH = { left: -1, right: 1 };
// How far from the paddle's middle a shot may be played. The rest of the paddle is a margin for error.
const MAX_OFFSET_PX = 39;
const SECOND_SHOT_OFFSETS_PX = [-36, -27, -18, -9, 0, 9, 18, 27, 36];
const TOP_SPEED_PX_PER_S = 315;
const BRICK_SPEEDUP_PX_PER_S = 10;
const MAX_BOUNCES = 60;
const ARRIVAL_MARGIN_S = 0.05;

const allBricks = (shots) => shots.bricks + shots.next_bricks;
const allSeconds = (shots) => shots.seconds + shots.next_seconds;
const clears = (shots) => shots.clears;
const quickness = (shots) => -allSeconds(shots);
const bricksPerS = (shots) => allBricks(shots) / allSeconds(shots);
const firstBricksPerS = (shots) => shots.bricks / shots.seconds;
// Each finds the pair of shots with the most of its first fact. The later facts break ties.
const EXTREMES = [[bricksPerS], [allBricks, quickness], [firstBricksPerS, bricksPerS], [clears, quickness]];

/** The court as the ball's centre meets it: walls and bricks are grown by its radius. */
function arenaOf({ court, paddle, ball: { radius } }) {
  return {
    left: court.left + radius,
    right: court.right - radius,
    top: court.top + radius,
    floor: paddle.y - radius,
    halfPaddle: paddle.w / 2,
    minSpot: court.left + paddle.w / 2,
    maxSpot: court.right - paddle.w / 2,
  };
}

function boxesOf({ bricks, ball: { radius } }) {
  return bricks.map(([x, y, w, h]) => ({
    left: x - radius,
    right: x + w + radius,
    top: y - radius,
    bottom: y + h + radius,
  }));
}

/** The first thing in the ball's way. `index` is a brick's, or -1 for a wall, the ceiling or the paddle's line. */
function nextHit(arena, boxes, x, y, dx, dy) {
  const wallPx = dx ? ((dx > 0 ? arena.right : arena.left) - x) / dx : Infinity;
  const endPx = ((dy > 0 ? arena.floor : arena.top) - y) / dy;
  const hit = { px: Math.min(wallPx, endPx), sideways: wallPx < endPx, index: -1 };
  const perX = 1 / dx;
  const perY = 1 / dy;
  for (let index = 0; index < boxes.length; index++) {
    const box = boxes[index];
    const enterY = ((dy > 0 ? box.top : box.bottom) - y) * perY;
    if (enterY >= hit.px) continue;
    const enterX = ((dx >= 0 ? box.left : box.right) - x) * perX;
    const px = Math.max(enterX, enterY);
    if (!(px >= 0 && px < hit.px)) continue;
    if (px > ((dy > 0 ? box.bottom : box.top) - y) * perY) continue;
    if (px > ((dx >= 0 ? box.right : box.left) - x) * perX) continue;
    hit.px = px;
    hit.sideways = enterX > enterY;
    hit.index = index;
  }
  return hit;
}

/** Follows a ball, whose (dx, dy) has length 1, until it is back at the paddle's line or no brick is left. */
function fly(arena, standing, { x, y, dx, dy, speed }) {
  const boxes = standing.slice();
  let seconds = 0;
  for (let bounce = 0; bounce < MAX_BOUNCES && boxes.length; bounce++) {
    const hit = nextHit(arena, boxes, x, y, dx, dy);
    x += dx * hit.px;
    y += dy * hit.px;
    seconds += hit.px / speed;
    if (hit.index >= 0) {
      boxes.splice(hit.index, 1);
      speed += BRICK_SPEEDUP_PX_PER_S * (1 - speed / TOP_SPEED_PX_PER_S);
    } else if (!hit.sideways && dy > 0) break;
    if (hit.sideways) dx = -dx;
    else dy = -dy;
  }
  return { x, dx, dy, speed, boxes, seconds, bricks: standing.length - boxes.length };
}

/** The flight after the paddle, with its middle at `spot`, returns a landing ball. Null if it would get away. */
function shoot(arena, landing, spot) {
  const sideways = (landing.x - spot) / arena.halfPaddle;
  const length = Math.sqrt(sideways ** 2 + landing.dy ** 2);
  const ball = { x: landing.x, y: arena.floor, dx: sideways / length, dy: -landing.dy / length, speed: landing.speed };
  const flight = fly(arena, landing.boxes, ball);
  const runPx = Math.abs(flight.x - spot) - MAX_OFFSET_PX;
  return flight.boxes.length && runPx > PADDLE_PX_PER_S * (flight.seconds - ARRIVAL_MARGIN_S) ? null : flight;
}

const inCourt = (arena, spot) => Math.min(arena.maxSpot, Math.max(arena.minSpot, spot));
const rounded = (seconds) => Math.round(seconds * 100) / 100;

function isMore(shots, other, facts) {
  const fact = facts.find((each) => each(shots) !== each(other));
  return fact !== undefined && fact(shots) > fact(other);
}

/** Of two lists that have a pair of shots for each of EXTREMES, the more extreme in each place. Either may be null. */
function extremesOf(one, other) {
  if (!one || !other) return one ?? other;
  return EXTREMES.map((facts, at) => (isMore(other[at], one[at], facts) ? other[at] : one[at]));
}

/** The extremes of the pairs of shots that begin at `spot`. Null if the ball would get away in all of them. */
function twoShots(arena, landing, spot) {
  const first = shoot(arena, landing, spot);
  if (!first) return null;
  const followUps = first.boxes.length
    ? SECOND_SHOT_OFFSETS_PX.map((offset) => shoot(arena, first, inCourt(arena, first.x - offset)))
    : [{ bricks: 0, seconds: 0, boxes: [] }];
  let extremes = null;
  for (const second of followUps.filter(Boolean)) {
    const shots = {
      bricks: first.bricks,
      seconds: rounded(first.seconds),
      next_bricks: second.bricks,
      next_seconds: rounded(second.seconds),
      clears: second.boxes.length ? 0 : 1,
    };
    extremes = extremesOf(extremes, Array(EXTREMES.length).fill(shots));
  }
  return extremes;
}

/** The spots under the landing at which the paddle can stop, the most central last. */
function spotsUnder(arena, landingX, paddleX) {
  const spots = new Set();
  const firstStep = Math.ceil((landingX - MAX_OFFSET_PX - paddleX) / PADDLE_STEP_PX);
  for (let x = paddleX + firstStep * PADDLE_STEP_PX; x <= landingX + MAX_OFFSET_PX; x += PADDLE_STEP_PX) {
    spots.add(inCourt(arena, x));
  }
  return [...spots].sort((one, other) => Math.abs(other - landingX) - Math.abs(one - landingX));
}

/** Tries one more spot at each decision, to stay within the time for one. */
function updateSpots(memory, arena, landing, paddleX) {
  const atWall = paddleX <= arena.minSpot || paddleX >= arena.maxSpot;
  // A wall stops the paddle in mid-step, which shifts every spot.
  const shifted = atWall && memory.fromX !== paddleX;
  if (shifted || memory.bricksLeft !== landing.boxes.length || !(Math.abs(memory.landingX - landing.x) < 1)) {
    Object.assign(memory, { landingX: landing.x, bricksLeft: landing.boxes.length, fromX: paddleX, tried: [] });
    memory.untried = spotsUnder(arena, landing.x, paddleX);
  }
  const x = memory.untried.pop();
  if (x !== undefined) memory.tried.push({ x, extremes: twoShots(arena, landing, x) });
}

/** How far the inputs that are on their way will move the paddle before a new one lands. */
function driftPx({ action, pending, lagMs }) {
  let [steps, doneFrames, push] = [0, 0, PUSH[action] ?? 0];
  for (const input of [...pending, { inMs: lagMs }]) {
    const frames = Math.floor(input.inMs / FRAME_MS + 1e-6);
    steps += push * (frames - doneFrames);
    [doneFrames, push] = [frames, PUSH[input.action] ?? 0];
  }
  return steps * PADDLE_STEP_PX;
}

function extract(raw, memory, info) {
  if (!raw?.ball || !raw.paddle) return {};
  const { x, y, vx, vy } = raw.ball;
  const speed = Math.hypot(vx, vy);
  const arena = arenaOf(raw);
  const state = { ball_speed: Math.round(speed), landing_dx: 0, here: null, left: null, right: null };
  if (!vy || y > arena.floor) return state;

  const landing = fly(arena, boxesOf(raw), { x, y, dx: vx / speed, dy: vy / speed, speed });
  if (!landing.boxes.length) return state;
  const nowX = raw.paddle.x + arena.halfPaddle;
  updateSpots(memory, arena, landing, nowX);

  const paddleX = inCourt(arena, nowX + driftPx(info));
  const reachPx = PADDLE_PX_PER_S * (landing.seconds - info.lagMs / 1000);
  state.landing_dx = Math.round(landing.x - paddleX);
  for (const spot of memory.tried) {
    const dx = spot.x - paddleX;
    const side = Math.abs(dx) < PADDLE_STEP_PX / 2 ? "here" : dx < 0 ? "left" : "right";
    if (side === "here" || Math.abs(dx) < reachPx) state[side] = extremesOf(state[side], spot.extremes);
  }
  return state;
}
