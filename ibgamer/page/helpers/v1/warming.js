// JavaScript is slow until it has run for a while, and again whenever it meets a branch or a kind of number that is new.
// A helper's first call therefore runs it on variations of its input. That time goes with the compiling.

const CALLS = 30;
const VARIED_RAWS = 6;
const BAND_ROWS = 5;

/** `vary(input, call)` gives the input of each warm-up call. Those have a memory of their own, and their results are dropped. */
export function warmed(helper, vary = (input) => input) {
  let calls = 0;
  return (input, memory, ...rest) => {
    for (const scratch = {}; calls < CALLS && helper(vary(input, calls), scratch, ...rest);) calls++;
    return helper(input, memory, ...rest);
  };
}

/** Its objects move by fractions, and some come and go. */
export function variedRaw(raw, call) {
  if (raw?.data instanceof Uint8ClampedArray) return variedPicture(raw, call);
  const key = ["draws", "objects"].find((name) => Array.isArray(raw?.[name]));
  if (!key || call >= VARIED_RAWS) return raw;
  const moved = (it) => ({ ...it, x: it.x + 1.37 * call, y: it.y + 0.73 * call, w: it.w + 0.25, h: it.h + 0.25 });
  const entries = raw[key].filter((_, at) => (at + call) % VARIED_RAWS).map(moved);
  return JSON.parse(JSON.stringify({ ...raw, [key]: entries }));
}

/** A band of its rows is moved sideways, another at each call. */
function variedPicture(raw, call) {
  const rowBytes = 4 * raw.width;
  const start = rowBytes * Math.floor(raw.height * ((0.618 * call) % 1));
  const data = raw.data.slice().copyWithin(start, start + 4 * (1 + (call % 2)), start + BAND_ROWS * rowBytes);
  return { ...raw, data };
}

/** The player is all over the screen, and often has a danger coming at it. */
export function variedScene(scene, call) {
  const { player, camera, width, height } = scene;
  if (!player || call % 5 === 4) return scene;
  const [x, y] = [camera[0] + width * ((0.618 * call) % 1), camera[1] + height * ((0.414 * call) % 1)];
  const moved = (left, top, vx, vy) => Object.assign({ ...player }, { x: left, y: top, vx, vy });
  const danger = moved(x + 3 * player.w, y + 0.5, -player.w / 4.1, 0.1);
  const dangers = [...(scene.danger ?? []), ...(call % 2 ? [danger] : [])];
  return { ...scene, player: moved(x, y, 0.3, (((call % 3) - 1) * player.h) / 7.1), danger: dangers };
}
