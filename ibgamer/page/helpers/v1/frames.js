// A game that paints tiles over its last frame, and never clears the canvas, piles up the draws of many frames.

const LEAST_TILES = 8;

const isSame = (one, other) =>
  one.x === other.x && one.y === other.y && one.w === other.w && one.color === other.color && one.image === other.image;
const isTile = (it, before) => it.w === before.w && it.h === before.h && (it.x !== before.x || it.y !== before.y);

/** The draws of the last frame: as many as lie between a run of tiles and the same run before it. */
export function lastFrame(draws) {
  let end = draws.length - 1;
  for (let run = 0, at = end; run < LEAST_TILES; at--) {
    if (at < 1) return draws;
    if (isTile(draws[at], draws[at - 1])) run++;
    else [run, end] = [0, at - 1];
  }
  for (let period = LEAST_TILES; period <= end - LEAST_TILES; period++) {
    let same = 0;
    while (same < LEAST_TILES && isSame(draws[end - same], draws[end - same - period])) same++;
    // A second pass over the same things, as for an outline, is shorter than what follows it.
    if (same === LEAST_TILES)
      return period > draws.length - end && 2 * period <= draws.length ? draws.slice(-period) : draws;
  }
  return draws;
}
