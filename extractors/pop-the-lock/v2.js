// Pop the Lock: the angle from the bar to the ball, at the moment when a tap would land.
// Angles are clockwise from the ring's rightmost point. The seam is where 180 meets -180.

const FRAME_MS = 1000 / 60;
const SWEEP_DEG_PER_FRAME = 3;
const ON_SEAM_DEG = 179.5;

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

  // Only the frames that end before the tap lands move the bar.
  const lagFrames = Math.floor(info.lagMs / FRAME_MS + 1e-6);
  const landsDeg = wrapDeg(barDeg + sweep * SWEEP_DEG_PER_FRAME * lagFrames);

  // A ball right on the seam looks the same from both sides, so it is taken to be on the near one.
  const seenDeg = bearingDeg(ring, ball);
  const ballDeg = Math.abs(seenDeg) > ON_SEAM_DEG ? 180 * (sweep || 1) : seenDeg;
  return {
    // Not wrapped, since the game does not measure across the seam.
    miss_deg: Math.round(Math.abs(ballDeg - landsDeg)),
    seam_deg: Math.round(180 - Math.abs(landsDeg)),
    taps_pending: info.pending.filter((input) => input.action === "tap").length,
  };
}
