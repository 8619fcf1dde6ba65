// Finds the dino and the nearest obstacle, and says how soon they meet.

const GROUND_Y_PX = 252;
const FIRST_SPEED_PX_PER_MS = 0.4;
const SPEED_SMOOTHING = 0.2;
// The sprite sheet has the dino in its first row and the score's digits in its last. All between is a hazard.
const DINO_ROW_PX = 0;
const DIGIT_ROW_PX = 120;
const GROUND_STRIP_ROW_PX = 492;

const sheetRowPx = (draw) => draw.crop[1];
const heightPx = (yPx) => GROUND_Y_PX - yPx;

/** The ground scrolls as fast as the cacti come, and is always there to be measured. */
function measureSpeed(draws, memory, tickMs) {
  const strip = draws.find((draw) => draw.image === "scenery.png" && sheetRowPx(draw) === GROUND_STRIP_ROW_PX);
  memory.speedPxPerMs ??= FIRST_SPEED_PX_PER_MS;
  const movedPx = memory.stripXPx - strip?.x;
  if (movedPx > 0) memory.speedPxPerMs += SPEED_SMOOTHING * (movedPx / tickMs - memory.speedPxPerMs);
  memory.stripXPx = strip?.x;
  return memory.speedPxPerMs;
}

function extract(raw, memory, info) {
  const speedPxPerMs = measureSpeed(raw.draws, memory, info.tickMs);
  const sprites = raw.draws.filter((draw) => draw.image === "sprites.png" && sheetRowPx(draw) < DIGIT_ROW_PX);
  const dino = sprites.find((sprite) => sheetRowPx(sprite) === DINO_ROW_PX);
  if (!dino) return { height_px: 0, threat: null };

  const [nearest] = sprites
    .filter((sprite) => sprite !== dino && sprite.x + sprite.w > dino.x)
    .sort((a, b) => a.x - b.x);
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
