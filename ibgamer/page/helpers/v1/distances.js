// How far each action leaves the player from the objects of each role.

/**
 * Facts for each action of `drift.steps`, by name, or null with no player. For each of `roles`, such as "food", they have
 * `foodPx`: the mean distance over the next `ticks` to the nearest such object, or to the middle line of a long one. With
 * none, it is the screen's diagonal. `middlePx` is the distance from the middle of the screen.
 *
 * `drift` is {carry, steps: {left: [-5, 0], …}, bounds: [left, top, right, bottom]}. In a tick the player moves by its
 * action's step and by `carry` times its present speed, and it stays within the bounds, if any.
 */
export function distancesAfter(scene, memory, drift, roles, ticks) {
  const { player, camera, width, height } = scene;
  if (!player) return null;
  const [left, top, right, bottom] = drift.bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
  const facts = {};
  for (const [name, [stepX, stepY]] of Object.entries(drift.steps)) {
    const sums = new Float64Array(roles.length + 1);
    for (const later of [ticks / 2, ticks]) {
      const x = Math.max(left, Math.min(right, player.x + (stepX + drift.carry * player.vx) * later));
      const y = Math.max(top, Math.min(bottom, player.y + (stepY + drift.carry * player.vy) * later));
      roles.forEach((role, at) => (sums[at] += toNearest(scene[role] ?? [], x, y, later, width ** 2 + height ** 2)));
      sums[roles.length] += Math.hypot(x - camera[0] - width / 2, y - camera[1] - height / 2);
    }
    facts[name] = {};
    [...roles, "middle"].forEach((role, at) => (facts[name][`${role}Px`] = Math.round(sums[at] * 50) / 100));
  }
  return facts;
}

function toNearest(objects, x, y, ticks, least) {
  for (const it of objects) {
    const thickness = Math.min(it.w, it.h);
    const dx = Math.max(0, Math.abs(it.x + it.vx * ticks - x) - (it.w - thickness) / 2);
    const dy = Math.max(0, Math.abs(it.y + it.vy * ticks - y) - (it.h - thickness) / 2);
    least = Math.min(least, dx * dx + dy * dy);
  }
  return Math.sqrt(least);
}
