// Finds the dino and the nearest obstacle, and says how soon they meet.

const GROUND_Y_PX = 140;
const FIRST_SPEED_PX_PER_MS = 0.36;
const SPEED_SMOOTHING = 0.2;
const GROUND_STRIP_WIDTH_PX = 600;
// Columns of the sprite sheet. Clouds come before the obstacles, and the night sky and the digits after them.
const OBSTACLE_COLUMNS_PX = [134, 484];
const FIRST_DINO_COLUMN_PX = 848;

const isDino = ({ crop }) => crop[0] >= FIRST_DINO_COLUMN_PX;
const isObstacle = ({ crop }) => crop[0] >= OBSTACLE_COLUMNS_PX[0] && crop[0] < OBSTACLE_COLUMNS_PX[1];
const heightPx = (yPx) => GROUND_Y_PX - yPx;

/** The ground scrolls as fast as the cacti come, and is always there to be measured. */
function measureSpeed(sprites, memory, tickMs) {
  const strip = sprites.find((sprite) => sprite.w === GROUND_STRIP_WIDTH_PX);
  memory.speedPxPerMs ??= FIRST_SPEED_PX_PER_MS;
  const movedPx = (memory.stripXPx - strip?.x) % GROUND_STRIP_WIDTH_PX;
  if (movedPx > 0) memory.speedPxPerMs += SPEED_SMOOTHING * (movedPx / tickMs - memory.speedPxPerMs);
  memory.stripXPx = strip?.x;
  return memory.speedPxPerMs;
}

function extract(raw, memory, info) {
  const sprites = raw.draws.filter((draw) => draw.kind === "image");
  const speedPxPerMs = measureSpeed(sprites, memory, info.tickMs);
  const dino = sprites.findLast(isDino);
  if (!dino) return { height_px: 0, threat: null };

  const [nearest] = sprites.filter((sprite) => isObstacle(sprite) && sprite.x + sprite.w > dino.x).sort((a, b) => a.x - b.x);
  return {
    height_px: heightPx(dino.y + dino.h),
    threat: nearest
      ? {
          eta_ms: Math.round((nearest.x - dino.x - dino.w) / speedPxPerMs - info.lagMs),
          bottom_px: heightPx(nearest.y + nearest.h),
        }
      : null,
  };
}
