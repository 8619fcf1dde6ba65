// Follows objects from one decision to the next.

// In lengths of the screen's longer side. An object that goes further in one tick has been put somewhere else.
const MAX_STEP = 0.15;
const NEARBY = 4;
const ON_COURSE = 0.5;
const MAX_COMPARISONS = 20_000;

const sourceOf = ({ look }) => look.slice(0, (look + " ").indexOf(" "));
const isShape = ({ look }) => look.includes(" ~");
const isSprite = (it) => !isShape(it) && !it.look.endsWith(" patch") && !it.look.endsWith(" speck");
/** Whether it has the old one's id, or else its look and the place that it was going to. */
const isSame = (object, old) =>
  object.id === undefined
    ? Math.abs(old.x + old.vx - object.x) + Math.abs(old.y + old.vy - object.y) <
        Math.min(ON_COURSE, old.w / 8 + 1e-9) &&
      old.look === object.look &&
      !old.followed
    : object.id === old.id;

/**
 * Gives each object its `track`, a number that stays with it, its `age` in ticks, and `vx` and `vy` in units a tick.
 * A new object is taken to move as its like last did. `size` is the screen's longer side.
 */
export function track(objects, memory, size) {
  const before = memory.objects ?? [];
  const reach = Math.max(MAX_STEP * size, 1.5);

  function follow(object, old) {
    old.followed = true;
    object.track = old.track;
    object.age = old.age + 1;
    object.inScene = old.inScene;
    const vx = object.x - old.x;
    const vy = object.y - old.y;
    if (Math.abs(vx) > reach || Math.abs(vy) > reach) return;
    object.vx = vx;
    object.vy = vy;
  }

  // Most objects keep their order, so the one after the last that was found is tried first.
  const unmatched = [];
  let next = 0;
  let byId = null;
  for (const object of objects) {
    let at = next;
    while (at < next + NEARBY && at < before.length && !isSame(object, before[at])) at++;
    if (at === next + NEARBY || at >= before.length) {
      if (object.id !== undefined) byId ??= new Map(before.map((old, index) => [old.id, index]));
      at = object.id === undefined ? before.findIndex((old) => isSame(object, old)) : (byId.get(object.id) ?? -1);
    }
    if (at < 0 || before[at].followed) unmatched.push(object);
    else {
      follow(object, before[at]);
      next = at + 1;
    }
  }
  const left = before.filter((old) => old.id === undefined && !old.followed);
  for (const { object, old } of likelyPairs(unmatched, left, reach)) {
    if (!object.track && !old.followed) follow(object, old);
  }
  // Things in a row that move by about their spacing would otherwise be taken to stand still.
  const likes = (memory.likes ??= new Map());
  let look = null;
  for (const object of objects) if (object.age && object.look !== look) likes.set((look = object.look), object);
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
        // Sprites change their frames all the time, but shapes seldom their colours.
        pairs.push({ object, old, cost: miss + resized / 2 + (isShape(old) ? reach : reach / 4) });
      // Each frame of an animation may be a file of its own.
      else if (3 * miss + 20 * resized < old.w + old.h && isSprite(object) && isSprite(old))
        pairs.push({ object, old, cost: miss + reach / 2 });
    }
  }
  return pairs.sort((a, b) => a.cost - b.cost);
}
