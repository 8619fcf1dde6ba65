// Where things are, and will be, as seen from the player.

const SPOT_DIRECTIONS = 12;
const MEETING_ROUNDS = 3;
const SPOT_TICKS = [2, 6, 12];

/** The one of `objects` whose centre is nearest to that of `from`, or null. */
export function nearest(from, objects) {
  const apart = (it) => Math.hypot(it.x - from.x, it.y - from.y);
  return objects.reduce((best, it) => (it !== from && (!best || apart(it) < apart(best)) ? it : best), null);
}

/** By how many degrees clockwise, from -180 to 180, `to` lies off the bearing `facing` from `from`. 0 is rightwards. */
export function angleTo(from, to, facing) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI - facing;
  return degrees - 360 * Math.round(degrees / 360);
}

/** Where a shot from `from`, at `speed` a tick, meets `target`, if that is fired so many `ticks` from now. */
export function meeting(from, target, speed, ticks = 0) {
  let place = target;
  for (let round = 0; round < MEETING_ROUNDS; round++) {
    const flight = ticks + Math.hypot(place.x - from.x, place.y - from.y) / speed;
    place = { x: target.x + target.vx * flight, y: target.y + target.vy * flight };
  }
  return place;
}

/**
 * Where along `axis`, "x" or "y", the first of `objects` will cross the line that the player moves on, and in how many
 * ticks: {at, ticks}. They bounce between `walls`, [low, high], if given. While none is coming, it is where the nearest
 * stands, with null ticks. Null if there are no objects.
 */
export function crossing(player, objects, axis, walls = null) {
  const [across, size] = axis === "x" ? ["y", "h"] : ["x", "w"];
  let first = null;
  for (const object of objects) {
    const [speed, reach] = [object[`v${across}`], (player[size] + object[size]) / 2];
    const toGo = (player[across] - object[across]) * Math.sign(speed);
    const ticks = Math.max(0, toGo - reach) / Math.abs(speed);
    if (!speed || toGo < -reach / 2 || ticks >= first?.ticks) continue;
    first = { at: object[axis] + object[`v${axis}`] * ticks, ticks };
  }
  if (!first) return objects.length ? { at: nearest(player, objects)[axis], ticks: null } : null;
  if (!walls) return first;
  const span = walls[1] - walls[0];
  const folded = Math.abs(first.at - walls[0]) % (2 * span);
  return { at: walls[0] + (folded > span ? 2 * span - folded : folded), ticks: first.ticks };
}

/** Of the points on the screen that are `step` from the player, the one that `objects` will stay furthest from. */
export function openSpot({ player, width, height, camera }, objects, step) {
  let spot = null;
  for (let turn = 0; turn <= SPOT_DIRECTIONS; turn++) {
    const [angle, length] = [(2 * Math.PI * turn) / SPOT_DIRECTIONS, turn ? step : 0];
    const [x, y] = [player.x + length * Math.cos(angle), player.y + length * Math.sin(angle)];
    let room = 2 * Math.min(x - camera[0], y - camera[1], camera[0] + width - x, camera[1] + height - y);
    for (const it of objects) {
      for (const ticks of SPOT_TICKS) {
        const [dx, dy] = [Math.abs(it.x + it.vx * ticks - x) - it.w / 2, Math.abs(it.y + it.vy * ticks - y) - it.h / 2];
        room = Math.min(room, Math.max(dx, dy));
      }
    }
    if (!spot || room > spot.room) spot = { x, y, room };
  }
  return spot;
}
