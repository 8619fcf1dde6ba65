// A raw input as a scene: the player, and the other objects by their roles, with velocities.

import { objectsIn } from "./objects.js";
import { track } from "./tracking.js";

// Positions in whole pixels make a steady speed waver by this much.
const ROUNDING = 1.01;
const SMOOTHING = 0.75;
// In lengths of the screen's longer side.
const MAX_HOP = 0.2;
const CLAIMS = {
  first: (_, at) => -at,
  last: (_, at) => at,
  left: (it) => -it.x,
  right: (it) => it.x,
  top: (it) => -it.y,
  bottom: (it) => it.y,
};

/**
 * `roles` has the looks of each role, such as {player: ["bird.png"], danger: ["pipe.png"], scenery: ["*"]}. An object
 * takes the role that names most of the first words of its look, and "*" names any. `scenery` is left out.
 * `view` is optional, and has any of:
 *
 * - `landmarks`: the looks of what stands still in the world, where a camera follows the player.
 * - `which` of several objects with its looks is the player: the "largest", the "first" or "last" that is drawn, or the
 *   one furthest to the "left", "right", "top" or "bottom". The others then have the look "twin".
 * - `displays`: the places on the screen, as [x, y], where the player's look only shows how many lives are left.
 * - `still`: the roles whose objects need no speeds, which saves time where they are many.
 *
 * Gives {player, width, height, camera: [x, y], raw} and a list for each other role. Positions are in the world.
 * `player` is null while there is none.
 */
export function watch(raw, memory, info, roles, { landmarks = [], which = null, displays = [], still = [] } = {}) {
  const state = (memory.scene ??= { roleOf: roleFinder(roles), isLandmark: roleFinder({ landmarks }), camera: [0, 0] });
  const objects = objectsIn(raw).filter(({ look }) => state.roleOf(look) !== "scenery" || state.isLandmark(look));
  const [width, height] = (state.size = screenSize(raw, objects, state.size));
  const followed = still.length ? objects.filter(({ look }) => !still.includes(state.roleOf(look))) : objects;
  track(followed, state, Math.max(width, height));

  const [oldX, oldY] = state.camera;
  const [x, y] = (state.camera = cameraOf(raw) ?? followLandmarks(objects, state));
  const scene = { width, height, camera: state.camera, raw, roleOf: state.roleOf };
  for (const role of Object.keys(roles)) scene[role] = [];
  for (const object of objects) {
    const role = state.roleOf(object.look);
    if (!role || role === "scenery") continue;
    if (role === "player" && displays.some(([left, top]) => Math.hypot(object.x - left, object.y - top) < 1)) continue;
    const { look, text, w, h, angle, age, inScene: old } = object;
    const moved = age || object.vx || object.vy;
    let vx = moved ? object.vx + x - oldX : 0;
    let vy = moved ? object.vy + y - oldY : 0;
    // A game whose steps do not keep time with the ticks moves unevenly, so its own word is the better guide.
    if (object.speed) [vx, vy] = object.speed.map((speed) => (speed * info.tickMs) / 1000);
    else if (role !== "player" && old && age > 1) {
      vx = steady(old.vx, vx);
      vy = steady(old.vy, vy);
    }
    object.inScene = { look, text, x: object.x + x, y: object.y + y, w, h, angle, vx, vy, age, track: object.track };
    scene[role].push(object.inScene);
  }
  const [before, alike, twins] = [state.player, scene.player ?? [], which && scene[state.roleOf("twin")]];
  const player = (state.player = scene.player = pickPlayer(alike, which ?? "largest", before));
  if (twins && twins !== alike) twins.push(...alike.filter((it) => it !== player));
  // A hop, or a step of a snake's head, is often taken for a new object.
  if (before && player && player.track !== before.track) {
    const step = [player.x - before.x, player.y - before.y];
    if (Math.hypot(...step) < MAX_HOP * Math.max(width, height)) [player.vx, player.vy] = step;
  }
  return scene;
}

const steady = (old, now) => (now && Math.abs(now - old) <= ROUNDING ? SMOOTHING * old + (1 - SMOOTHING) * now : now);

/** Where the raw input says that its camera is, in its own units. */
export function cameraOf(raw) {
  const { x, y, zoom = 1 } = raw?.camera ?? {};
  return Number.isFinite(x) && Number.isFinite(y) ? [x * zoom, y * zoom] : null;
}

/** A `read` has no screen, so its size is that of what has been seen. */
export function screenSize(raw, objects, [width, height] = [1, 1]) {
  if (raw?.width > 0 && raw.height > 0) return [raw.width, raw.height];
  for (const { x, y, w, h } of objects)
    if (w) [width, height] = [Math.max(width, x + w / 2), Math.max(height, y + h / 2)];
  return [width, height];
}

function followLandmarks(objects, { isLandmark, camera }) {
  const followed = objects.filter((object) => object.age && isLandmark(object.look));
  const median = (key) => followed.map((object) => object[key]).sort((a, b) => a - b)[followed.length >> 1] ?? 0;
  return [camera[0] - median("vx"), camera[1] - median("vy")];
}

/** Of those that are equally large, it is the one that was the player before. */
function pickPlayer(candidates, which, before) {
  const claims = candidates.map(CLAIMS[which] ?? ((it) => it.w * it.h * (it.track === before?.track ? 1.01 : 1)));
  return candidates[claims.indexOf(Math.max(...claims))] ?? null;
}

function roleFinder(roles) {
  const named = new Map(Object.entries(roles).flatMap(([role, looks]) => looks.map((look) => [look, role])));
  const found = new Map();
  return (look) => {
    if (!found.has(look)) {
      const words = look.split(" ");
      while (words.length && !named.has(words.join(" "))) words.pop();
      found.set(look, named.get(words.join(" ") || "*") ?? null);
    }
    return found.get(look);
  };
}
