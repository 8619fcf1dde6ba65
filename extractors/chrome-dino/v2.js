// Finds the dino and the next obstacle, and says how a jump would pass it. All is as it will be when an input lands.

const GROUND_Y_PX = 140;
const FIRST_SPEED_PX_PER_MS = 0.36;
const SPEED_SMOOTHING = 0.2;
const DINO_WIDTH_PX = 44;
const TOUCHING_PX = 8;
const SAME_OBSTACLE_PX = 6;
const FRAME_MS = 1000 / 60;
// Ducking in the air sets a downward speed, and then pulls this hard.
const DROP_PX_PER_FRAME = 2.1;
const DROP_PX_PER_FRAME2 = 1.8;
// A full jump, as the brief measured it.
const ARC_PX = [0,21,39,55,68,77,84,89,91,91,88,83,76,66,54,39,22,3];
const ARC_STEP_MS = 1000 / 30;
const ARC_STEEP_BELOW_PX = 70;
const GROUND_STRIP_WIDTH_PX = 600;
// Columns of the sprite sheet. Clouds come before the obstacles, and the night sky and the digits after them.
const OBSTACLE_COLUMNS_PX = [134, 484];
const FIRST_DINO_COLUMN_PX = 848;

const isDino = ({ crop }) => crop[0] >= FIRST_DINO_COLUMN_PX;
const isObstacle = ({ crop }) => crop[0] >= OBSTACLE_COLUMNS_PX[0] && crop[0] < OBSTACLE_COLUMNS_PX[1];

/** The ground scrolls as fast as the cacti come, and is always there to be measured. */
function measureSpeed(sprites, memory, tickMs) {
  const strip = sprites.find((sprite) => sprite.w === GROUND_STRIP_WIDTH_PX);
  memory.speedPxPerMs ??= FIRST_SPEED_PX_PER_MS;
  const movedPx = (memory.stripXPx - strip?.x) % GROUND_STRIP_WIDTH_PX;
  if (movedPx > 0) memory.speedPxPerMs += SPEED_SMOOTHING * (movedPx / tickMs - memory.speedPxPerMs);
  memory.stripXPx = strip?.x;
  return memory.speedPxPerMs;
}

const heightPx = (yPx) => GROUND_Y_PX - yPx;

/** The height of a full jump, so long after take-off. */
function arcPx(airMs) {
  const step = airMs / ARC_STEP_MS;
  const [before = 0, after = 0] = ARC_PX.slice(Math.floor(step));
  return before + (after - before) * (step % 1);
}

/** How long a full jump takes to rise to a height. */
function riseMs(toPx) {
  const step = ARC_PX.findIndex((px) => px >= toPx);
  return (step - (ARC_PX[step] - toPx) / (ARC_PX[step] - ARC_PX[step - 1])) * ARC_STEP_MS;
}

/** Inputs act on whole frames, so one that lands during a frame is in time for it. */
const delayMs = (lateMs) => Math.max(0, Math.floor(lateMs / FRAME_MS)) * FRAME_MS;

/** How long a fast drop that begins now keeps the dino above a height. */
function dropMs({ px, airMs }, toPx) {
  if (px <= toPx || airMs === null) return 0;
  const rise = -DROP_PX_PER_FRAME;
  return (FRAME_MS * (rise + Math.sqrt(rise ** 2 + 2 * DROP_PX_PER_FRAME2 * (px - toPx)))) / DROP_PX_PER_FRAME2;
}

/** Where the dino will be when an input that is sent now lands. `airMs` is null while it drops, off the arc. */
function foresee(nowPx, memory, info) {
  const lagMs = delayMs(info.lagMs);
  const risenPx = nowPx - (memory.heightPx ?? 0);
  memory.heightPx = nowPx;
  // Near the top the arc is too flat to tell the time from.
  memory.airMs = risenPx > 0 && nowPx < ARC_STEEP_BELOW_PX ? riseMs(nowPx) : memory.airMs + info.tickMs;

  if (nowPx > 0 && (info.pending.at(-1)?.action ?? info.action) !== "duck" && !(info.action === "duck" && risenPx < 0)) {
    const airMs = memory.airMs + lagMs;
    const px = arcPx(airMs);
    return { px, airMs: px > 0 ? airMs : 0 };
  }
  const jump = info.pending.find(({ action }) => action === "jump");
  if (nowPx > 0 && !jump) {
    const px = Math.max(0, nowPx + (Math.min(0, risenPx) / info.tickMs) * lagMs);
    return { px, airMs: px > 0 ? null : 0 };
  }
  const airMs = jump ? lagMs - delayMs(jump.inMs) : 0;
  return { px: arcPx(airMs), airMs };
}

/** Left to right, with those that touch joined into one. */
function obstaclesOf(sprites) {
  const obstacles = [];
  for (const { x, y, w, h } of sprites.toSorted((a, b) => a.x - b.x)) {
    const last = obstacles.at(-1);
    if (last && x <= last.rightPx + TOUCHING_PX) Object.assign(last, { rightPx: x + w, topPx: Math.max(last.topPx, heightPx(y)) });
    else obstacles.push({ leftPx: x, rightPx: x + w, topPx: heightPx(y), bottomPx: heightPx(y + h) });
  }
  return obstacles;
}

/** Things that fly have speeds of their own. Each obstacle starts at the ground's. */
function trackSpeeds(obstacles, groundPxPerMs, memory, tickMs) {
  for (const obstacle of obstacles) {
    const wasAtPx = obstacle.rightPx + groundPxPerMs * tickMs;
    const before = memory.obstacles?.find(({ rightPx }) => Math.abs(rightPx - wasAtPx) < SAME_OBSTACLE_PX);
    obstacle.speedPxPerMs = before?.speedPxPerMs ?? groundPxPerMs;
    if (before) obstacle.speedPxPerMs += SPEED_SMOOTHING * ((before.rightPx - obstacle.rightPx) / tickMs - obstacle.speedPxPerMs);
  }
  return (memory.obstacles = obstacles);
}

/** The first obstacle that is not as good as passed. `clear_px` is how far over it this jump, or one begun now, goes. */
function describeThreat(obstacles, dino, body, lagMs, params) {
  for (const { leftPx, rightPx, topPx, bottomPx, speedPxPerMs } of obstacles) {
    const etaMs = (leftPx - dino.x - DINO_WIDTH_PX + params.inset_px) / speedPxPerMs - lagMs;
    const exitMs = (rightPx - dino.x - params.inset_px) / speedPxPerMs - lagMs;
    // A drop takes time, so it can begin before the obstacle is behind.
    if (exitMs < Math.max(0, dropMs(body, topPx) - params.drop_margin_ms)) continue;
    const lowestPx = Math.min(arcPx(body.airMs + Math.max(0, etaMs)), arcPx(body.airMs + exitMs));
    return { eta_ms: Math.round(etaMs), bottom_px: bottomPx, clear_px: Math.round((body.airMs === null ? 0 : lowestPx) - topPx) };
  }
  return null;
}

function extract(raw, memory, info) {
  const sprites = raw.draws.filter((draw) => draw.kind === "image");
  const speedPxPerMs = measureSpeed(sprites, memory, info.tickMs);
  const dino = sprites.findLast(isDino);
  if (!dino) return { height_px: 0, air_ms: 0, threat: null };

  const body = foresee(Math.max(0, heightPx(dino.y + dino.h)), memory, info);
  const obstacles = trackSpeeds(obstaclesOf(sprites.filter(isObstacle)), speedPxPerMs, memory, info.tickMs);
  return {
    height_px: Math.round(body.px),
    air_ms: body.airMs && Math.round(body.airMs),
    threat: describeThreat(obstacles, dino, body, delayMs(info.lagMs), info.params),
    key_down: (info.pending.at(-1)?.action ?? info.action) === "jump",
  };
}
