// Follows objects from one decision to the next.

// In lengths of the screen's longer side. An object that goes further in one tick has been put somewhere else.
const MAX_STEP = 0.15;
const MAX_COMPARISONS = 20_000;

const sourceOf = ({ look }) => look.slice(0, (look + " ").indexOf(" "));
const placeOf = ({ x, y }) => Math.round(x * 4) * 16_411 + Math.round(y * 4);

/**
 * Gives each object its `track`, a number that stays with it, its `age` in ticks, and `vx` and `vy` in units a tick.
 * A new object is taken to move as its like last did. `size` is the screen's longer side.
 */
export function track(objects, memory, size) {
  const before = memory.objects ?? [];
  const reach = Math.max(MAX_STEP * size, 1.5);
  const known = new Map(before.map((old) => [old.id ?? placeOf(old), old]));
  const taken = new Set();

  function follow(object, old) {
    taken.add(old);
    [object.track, object.age] = [old.track, old.age + 1];
    const [vx, vy] = [object.x - old.x, object.y - old.y];
    if (Math.abs(vx) <= reach && Math.abs(vy) <= reach) [object.vx, object.vy] = [vx, vy];
  }

  const unmatched = objects.filter((object) => {
    const old = known.get(object.id ?? placeOf(object));
    const same =
      old && !taken.has(old) && (object.id !== undefined || (old.look === object.look && !old.vx && !old.vy));
    if (same) follow(object, old);
    return !same;
  });
  const left = before.filter((old) => old.id === undefined && !taken.has(old));
  for (const { object, old } of likelyPairs(unmatched, left, reach)) {
    if (!object.track && !taken.has(old)) follow(object, old);
  }
  // Things in a row that move by about their spacing would otherwise be taken to stand still.
  const likes = (memory.likes ??= new Map());
  for (const object of objects) if (object.age) likes.set(object.look, object);
  for (const object of unmatched) {
    if (object.track) continue;
    object.track = memory.tracks = (memory.tracks ?? 0) + 1;
    const like = likes.get(object.look);
    if (like) [object.vx, object.vy] = [like.vx, like.vy];
  }
  return (memory.objects = objects);
}

/** The new and old objects that may be one, the likeliest first. */
function likelyPairs(objects, olds, reach) {
  const pairs = [];
  for (const object of objects.slice(0, MAX_COMPARISONS / (olds.length || 1))) {
    if (object.id !== undefined) continue;
    for (const old of olds) {
      const miss = Math.abs(object.x - old.x - old.vx) + Math.abs(object.y - old.y - old.vy);
      if (miss > reach) continue;
      const resized = Math.abs(object.w - old.w) + Math.abs(object.h - old.h);
      if (object.look === old.look) pairs.push({ object, old, cost: miss + resized / 4 });
      else if (miss + resized < old.w + old.h && sourceOf(object) === sourceOf(old))
        pairs.push({ object, old, cost: miss + resized / 2 + reach / 4 });
    }
  }
  return pairs.sort((a, b) => a.cost - b.cost);
}
