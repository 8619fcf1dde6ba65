// Moves a copy of the player by a fitted motion, among objects that keep their velocities.
//
// A motion is {size: [w, h], speeds: {x: [low, high], y: [low, high]}, edges, actions}. Units are the raw input's, and ticks.
// Each of `actions` has responses [keep, push], by which a speed v becomes keep * v + push:
//   x, and xInAir if that differs;  y, and yRising if that differs;
//   where the player can stand: yOnGround, and yStillHeld if a jump needs a new press.
// It may have its own `size`, a `fastestRise` if it cuts a jump short (once that has slowed to `cutFrom`, if given), `once`
// if it is a tap, `dives` if it is a crouch that also serves in the air, and `onPress` if it is a key that acts only as it goes down.
// `edges` has left, right, top and bottom, each [the furthest that the player's centre
// or feet go on the screen, "wall" or "fatal"].
// Optional: `centred` if the player turns about its centre, `sink` for how far its feet reach into the ground, and
// `secondStep` for a jump's speed in its second tick, where the first is only a part of that.

export const LONGEST_STEP = 3;
const MAX_DANGERS = 12;
// Solids and platforms are one list, with a bit for each in a mask.
const MAX_SOLIDS = 22;
const MAX_PLATFORMS = 9;
const OPEN_OUTLINES = 4;
const BANDS = 64;
const RESTING = 0.05;
// In heights of the player. It stands on what is this near to its feet.
const FOOTING = 0.2;
// In widths of the player: how far its centre may be past an edge, when it is seen to stand, and in a plan. A picture is
// often wider than what the game holds up.
const SEEN_OVERHANG = 0.5;
const PLANNED_OVERHANG = 0.12;

/** `y` is where its feet are. `stood` is `stands` a tick ago, and `jumped` says that the last action was one that leaves the ground. */
export const makeBody = () => ({
  x: 0.5,
  y: 0.5,
  vx: 0.5,
  vy: 0.5,
  w: 0.5,
  h: 0.5,
  stands: false,
  stood: false,
  jumped: false,
});

export function copyBody(to, from) {
  to.x = from.x;
  to.y = from.y;
  to.vx = from.vx;
  to.vy = from.vy;
  to.w = from.w;
  to.h = from.h;
  to.stands = from.stands;
  to.stood = from.stood;
  to.jumped = from.jumped;
  return to;
}

/** A motion's actions as a list, with every field filled in. */
export function movesOf(motion) {
  return Object.entries(motion.actions).map(([name, it]) => {
    const ground = it.yOnGround ?? [0, 0];
    const [w, h] = it.size ?? motion.size;
    const responses = Float64Array.from(
      [it.x, it.xInAir ?? it.x, it.y, it.yRising ?? it.y, ground, it.yStillHeld ?? ground].flat(),
    );
    return {
      name,
      responses,
      w,
      h,
      jumps: ground[1] < 0,
      takeOff: ground[1],
      gravity: (it.yRising ?? it.y)[1],
      crouches: Boolean(it.size) && !ground[1] && !it.x[1] && !it.dives,
      fastestRise: it.fastestRise ?? -1e9,
      cutFrom: it.cutFrom ?? -1e9,
      once: Boolean(it.once || it.onPress),
      onPress: Boolean(it.onPress),
    };
  });
}

/** The player as a body, and what it can meet within `ticks`. Boxes are six numbers each: left, top, right, bottom, vx, vy. */
export function makeWorld(scene, motion, ticks, wasStill) {
  const { player, camera } = scene;
  const [w, h] = motion.size;
  const [[slowX, fastX], [slowY, fastY]] = [motion.speeds.x, motion.speeds.y];
  const feet = player.y + (motion.centred ? h : player.h) / 2;

  function boxes(objects, most, sink = 0) {
    const reachable = (it) =>
      it.x - it.w / 2 + Math.min(0, it.vx * ticks) < player.x + 2 * w + fastX * ticks &&
      it.x + it.w / 2 + Math.max(0, it.vx * ticks) > player.x - 2 * w + slowX * ticks;
    const apart = (it) => Math.max(Math.abs(it.x - player.x) - it.w / 2, Math.abs(it.y - player.y) - it.h / 2);
    let near = objects.filter(reachable);
    if (near.length > most && objects === dangers) near = outlines(near, Math.min(w, h) / 3);
    if (near.length > most) near.sort((a, b) => apart(a) - apart(b)).length = most;
    const numbers = new Float64Array(6 * near.length);
    near.forEach((it, at) =>
      numbers.set([it.x - it.w / 2, it.y - it.h / 2 + sink, it.x + it.w / 2, it.y + it.h / 2, it.vx, it.vy], 6 * at),
    );
    return numbers;
  }

  const edge = (side, kind, axis, none) =>
    motion.edges[side]?.[1] === kind ? motion.edges[side][0] + camera[axis] : none;
  const edges = (kind) =>
    Float64Array.of(
      edge("left", kind, 0, -1e9),
      edge("top", kind, 1, -1e9),
      edge("right", kind, 0, 1e9),
      edge("bottom", kind, 1, 1e9),
    );
  // What is on top of the player is a part of it, or harmless, or past avoiding.
  const isOutside = (it) => Math.abs(it.x - player.x) > w / 2 || Math.abs(it.y - player.y) > h / 2;
  const dangers = (scene.danger ?? []).filter(isOutside);
  const solids = boxes(joined(scene.solid ?? []), MAX_SOLIDS, motion.sink);
  const ground = Float64Array.of(...solids, ...boxes(joined(scene.platform ?? []), MAX_PLATFORMS, motion.sink));
  const band = Math.max(w, h);
  const world = {
    dangers: boxes(dangers, MAX_DANGERS),
    ground,
    solidCount: solids.length / 6,
    columns: bandsOf(ground, 0, player.x, band, w + LONGEST_STEP * Math.max(-slowX, fastX), ticks),
    rows: bandsOf(ground, 1, feet, band, 1.5 * h + LONGEST_STEP * Math.max(-slowY, fastY), ticks),
    centre: Float64Array.of(player.x, feet, band),
    walls: edges("wall"),
    limits: edges("fatal"),
    speeds: Float64Array.of(slowX, fastX, slowY, fastY),
    canStand: Object.values(motion.actions).some((it) => it.yOnGround),
    size: Float64Array.of(w, h),
    footing: FOOTING * h,
    // How far inside a ledge a plan must land.
    landing: 0,
    secondStep: motion.secondStep ?? 0,
  };
  const body = Object.assign(makeBody(), { x: player.x, y: feet, vx: player.vx, vy: player.vy, w, h });
  if (world.canStand && body.vy > -RESTING) {
    const slack = body.vy < RESTING ? world.footing : 1;
    const carried = supportOf(world, body, nearbyOf(world, body), 0, feet - slack, feet + slack, SEEN_OVERHANG);
    if (!body.stands && wasStill && !body.vy) [body.stands, world.walls[3]] = [true, feet]; // On ground that is not known.
    if (body.stands) [body.vx, body.vy] = [body.vx - carried, 0];
  }
  return { world, body };
}

const bandOf = (place, centre, band) =>
  Math.max(0, Math.min(BANDS - 1, Math.floor((place - centre) / band) + BANDS / 2));

/** For each band across `axis`, a mask of the boxes that ever come within `reach` of it. It spares most tests. */
function bandsOf(boxes, axis, centre, band, reach, ticks) {
  const masks = new Int32Array(BANDS);
  for (let at = 0; at < boxes.length; at += 6) {
    const travel = boxes[at + 4 + axis] * ticks;
    const first = bandOf(boxes[at + axis] + Math.min(0, travel) - reach, centre, band);
    const last = bandOf(boxes[at + 2 + axis] + Math.max(0, travel) + reach, centre, band);
    for (let index = first; index <= last; index++) masks[index] |= 1 << (at / 6);
  }
  return masks;
}

const nearbyOf = ({ columns, rows, centre }, body) =>
  columns[bandOf(body.x, centre[0], centre[2])] & rows[bandOf(body.y, centre[1], centre[2])];

/** Objects that touch and move together as one box, where that adds little: a car's parts, or a cave's columns. */
function outlines(objects, slack) {
  const boxes = [];
  for (const it of objects) {
    let at = boxes.length - 1;
    for (; at >= 0 && at >= boxes.length - OPEN_OUTLINES; at--) {
      const box = boxes[at];
      const w = Math.max(box.w, it.w, Math.abs(box.x - it.x) + (box.w + it.w) / 2);
      const h = Math.max(box.h, it.h, Math.abs(box.y - it.y) + (box.h + it.h) / 2);
      const [sharedW, sharedH] = [box.w + it.w - w, box.h + it.h - h];
      const area = Math.min(w * h, box.area + it.w * it.h - sharedW * sharedH);
      if (sharedW < -1 || sharedH < -1 || w * h - area > slack * Math.min(w, h)) continue;
      if (Math.abs(box.vx - it.vx) + Math.abs(box.vy - it.vy) > 1) continue;
      box.x = Math.min(box.x - box.w / 2, it.x - it.w / 2) + w / 2;
      box.y = Math.min(box.y - box.h / 2, it.y - it.h / 2) + h / 2;
      [box.w, box.h, box.area] = [w, h, area];
      break;
    }
    if (at < 0 || at < boxes.length - OPEN_OUTLINES)
      boxes.push({ x: it.x, y: it.y, w: it.w, h: it.h, vx: it.vx, vy: it.vy, area: it.w * it.h });
  }
  return boxes;
}

/** Neighbours, such as tiles, as one: first along rows, and then down columns. */
function joined(objects) {
  const turned = (list) => list.map((it) => ({ x: it.y, y: it.x, w: it.h, h: it.w, vx: it.vy, vy: it.vx }));
  return turned(joinRows(turned(joinRows(objects))));
}

function joinRows(objects) {
  const rows = [];
  for (const it of [...objects].sort((a, b) => a.y - b.y || a.h - b.h || a.x - b.x)) {
    const last = rows.at(-1);
    const right = it.x + it.w / 2;
    if (last?.y !== it.y || last.h !== it.h || last.x + last.w / 2 < it.x - it.w / 2 - 1) rows.push({ ...it });
    else [last.x, last.w] = [(last.x - last.w / 2 + right) / 2, right - last.x + last.w / 2];
  }
  return rows;
}

/** Stands the body on the highest top from `high` to `low` that is under it, if any. Gives how fast that moves sideways. */
function supportOf(world, body, nearby, tick, high, low, overhang) {
  const past = body.w * overhang - (body.stands || overhang === SEEN_OVERHANG ? 0 : world.landing);
  let carried = 0;
  body.stands = world.walls[3] <= low;
  if (body.stands) low = world.walls[3];
  const boxes = world.ground;
  for (let mask = nearby; mask; mask &= mask - 1) {
    const at = 6 * (31 - Math.clz32(mask & -mask));
    const top = boxes[at + 1] + boxes[at + 5] * tick;
    const x = body.x - boxes[at + 4] * tick;
    if (top < high || top > low || x + past < boxes[at] || x - past > boxes[at + 2]) continue;
    low = top;
    carried = boxes[at + 4];
    body.stands = true;
  }
  if (body.stands) body.y = low;
  return carried;
}

/** Plays `move` for the `ticks` that end at `tick`, which are at most LONGEST_STEP. It meets the ground only at their end. */
export function stepBody(world, body, move, tick, ticks = 1) {
  const { responses } = move;
  const { speeds, walls, ground: solids } = world;
  const nearby = nearbyOf(world, body);
  const fromX = body.x;
  const fromY = body.y;
  let freeX = fromX;
  let freeY = fromY;
  // An action's own size is that of a crouch, which only the ground allows.
  body.w = body.stands ? move.w : world.size[0];
  body.h = body.stands ? move.h : world.size[1];
  for (let done = 0; done < ticks; done++) {
    if (done && body.vy < 0) body.stands = false;
    const across = body.stands || !world.canStand ? 0 : 2;
    const down = body.stands ? (body.jumped ? 10 : 8) : body.vy < 0 ? 6 : 4;
    const isCut = !body.stands && body.vy >= move.cutFrom;
    const takesOff = world.secondStep !== 0 && body.stood && body.vy < 0;
    body.vx = Math.max(speeds[0], Math.min(speeds[1], responses[across] * body.vx + responses[across + 1]));
    body.vy = Math.max(speeds[2], Math.min(speeds[3], responses[down] * body.vy + responses[down + 1]));
    if (takesOff) body.vy = world.secondStep;
    if (isCut && body.vy < move.fastestRise) body.vy = move.fastestRise;
    body.stood = body.stands;
    body.jumped = move.jumps;
    freeX += body.vx;
    freeY += body.vy;
  }

  const half = body.w / 2;
  let x = Math.max(walls[0], Math.min(walls[2], freeX));
  let y = Math.max(walls[1], Math.min(walls[3], freeY));
  for (let mask = nearby & ((1 << world.solidCount) - 1); mask; mask &= mask - 1) {
    const at = 6 * (31 - Math.clz32(mask & -mask));
    const left = solids[at] + solids[at + 4] * tick - half;
    const right = solids[at + 2] + solids[at + 4] * tick + half;
    if (x <= left || x >= right) continue;
    const top = solids[at + 1] + solids[at + 5] * tick;
    const under = solids[at + 3] + solids[at + 5] * tick + body.h;
    if (fromY > top + world.footing && fromY < under - world.footing) {
      if (2 * fromX < left + right) x = Math.min(x, Math.max(fromX, left));
      else x = Math.max(x, Math.min(fromX, right));
    } else if (fromY >= under - world.footing) y = Math.max(y, Math.min(fromY, under));
    else if (!world.canStand) y = Math.min(y, Math.max(fromY, top));
  }
  if (x !== freeX) body.vx = 0;
  if (y !== freeY) body.vy = 0;
  body.x = x;
  body.y = y;
  if (!world.canStand) return;
  const low = y + (body.stands ? world.footing : 0);
  const overhang = body.stands && !body.vx ? SEEN_OVERHANG : PLANNED_OVERHANG;
  if (y < fromY) body.stands = false;
  else body.x += ticks * supportOf(world, body, nearby, tick, fromY - world.footing, low, overhang);
  if (body.stands) body.vy = 0;
}

/** Whether the body, grown by `margin`, touches a danger or is past a fatal edge. */
export function isHit({ dangers, limits }, body, tick, margin) {
  const { x, y } = body;
  const spare = Math.max(0, margin);
  if (x - spare < limits[0] || y - spare < limits[1] || x + spare > limits[2] || y + spare > limits[3]) return true;
  const half = body.w / 2 + margin;
  for (let at = 0; at < dangers.length; at += 6) {
    const across = x - dangers[at + 4] * tick;
    if (across + half < dangers[at] || across - half > dangers[at + 2]) continue;
    const down = y - dangers[at + 5] * tick;
    if (down + margin > dangers[at + 1] && down - body.h - margin < dangers[at + 3]) return true;
  }
  return false;
}
