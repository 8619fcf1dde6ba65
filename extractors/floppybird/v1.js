// How far the bird is above the floor of the next gap, and how fast it falls.

const OPEN_SKY_FLOOR_PX = 280;

function extract(raw, memory, info) {
  const bird = raw.objects.find(({ name }) => name === "player");
  if (!bird) return {};
  // The bird tilts, so only the middle of its box is steady.
  const yPx = bird.y + bird.h / 2;
  const fallPxPerMs = (yPx - (memory.yPx ?? yPx)) / info.tickMs;
  memory.yPx = yPx;
  const pipe = raw.objects.find(({ classes, x, w }) => classes?.includes("pipe_lower") && x + w > bird.x);
  return {
    above_floor_px: Math.round((pipe?.y ?? OPEN_SKY_FLOOR_PX) - yPx),
    fall_px_per_s: Math.round(fallPxPerMs * 1000),
  };
}
