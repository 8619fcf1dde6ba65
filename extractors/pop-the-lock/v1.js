// Pop the Lock: the angle from the bar to the ball, at the moment when a tap would land.

const FRAME_MS = 1000 / 60;
const SWEEP_DEG_PER_FRAME = 3;

const centre = (box) => [box.x + box.w / 2, box.y + box.h / 2];
const wrapDeg = (deg) => deg - 360 * Math.floor((deg + 180) / 360);

function bearingDeg(ring, ball) {
  const [ringX, ringY] = centre(ring);
  const [ballX, ballY] = centre(ball);
  return (Math.atan2(ballY - ringY, ballX - ringX) * 180) / Math.PI;
}

function extract(raw, memory, info) {
  const find = (image) => (raw?.objects ?? []).find((object) => object.image === image);
  const [ring, ball, bar] = ["ring", "ball", "bar"].map(find);
  if (!ring || !ball || !bar) return {};

  const barDeg = bar.angle ?? 0;
  const sweep = Math.sign(wrapDeg(barDeg - (memory.barDeg ?? barDeg)));
  memory.barDeg = barDeg;

  const lagFrames = Math.round(info.lagMs / FRAME_MS);
  const landsDeg = wrapDeg(barDeg + sweep * SWEEP_DEG_PER_FRAME * lagFrames);
  return {
    // Not wrapped, since the game does not measure across the ring's leftmost point.
    miss_deg: Math.abs(bearingDeg(ring, ball) - landsDeg),
    taps_pending: info.pending.filter((input) => input.action === "tap").length,
  };
}
