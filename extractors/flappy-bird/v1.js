// Finds the bird and the next gap, and says how far the bird is above the gap's floor.

const BIRD_SIZE_PX = [36, 28];
const PIPE_HEIGHT_PX = 360;
const LOWER_PIPE_COLUMN_PX = 64;
const OPEN_SKY_FLOOR_Y_PX = 300;

const isBird = ({ crop }) => crop[2] === BIRD_SIZE_PX[0] && crop[3] === BIRD_SIZE_PX[1];
const isLowerPipe = ({ crop }) => crop[3] === PIPE_HEIGHT_PX && crop[0] === LOWER_PIPE_COLUMN_PX;

function extract(raw, memory, info) {
  const sprites = raw.draws.filter((draw) => draw.image === "sprites.png");
  const bird = sprites.find(isBird);
  if (!bird) return { above_floor_px: null, fall_px_per_s: 0 };

  // The bird tilts, so only the middle of its box is steady.
  const yPx = bird.y + bird.h / 2;
  const fallPxPerMs = (yPx - (memory.yPx ?? yPx)) / info.tickMs;
  memory.yPx = yPx;

  const [pipe] = sprites
    .filter((sprite) => isLowerPipe(sprite) && sprite.x + sprite.w > bird.x)
    .sort((a, b) => a.x - b.x);
  return {
    above_floor_px: Math.round((pipe?.y ?? OPEN_SKY_FLOOR_Y_PX) - yPx - fallPxPerMs * info.lagMs),
    fall_px_per_s: Math.round(fallPxPerMs * 1000),
  };
}
