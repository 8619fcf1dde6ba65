// Now and then, the place of an object picked at random, in fractions of the viewport. Each look is as likely as another.
/* global SCREEN */

function extract(raw, memory, info) {
  if (Math.random() * info.params.period_ms > info.tickMs) return {};
  const { objectsIn, screenSize } = helpers(1);
  const all = objectsIn(raw);
  const [width, height] = screenSize(raw, all);
  const small = all.filter(({ x, y, w, h }) => x > 0 && y > 0 && x < width && y < height && 6 * w * h < width * height);
  const anyOf = (list) => list[Math.floor(Math.random() * list.length)];
  const look = anyOf([...new Set(small.map((it) => it.look))]);
  const picked = anyOf(small.filter((it) => it.look === look));
  const [left, top, across, down] = SCREEN;
  return { picked: picked && [left + (across * picked.x) / width, top + (down * picked.y) / height] };
}
