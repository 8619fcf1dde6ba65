// Adds to a policy's state the objects that it sees. `play` is the policy's own extractor.
/* global play */

const MAX_OBJECTS = 320;
// A state may have 16 KB.
const MAX_LOOKS_LENGTH = 2500;
const MAX_NUMBERS_LENGTH = 10_000;

function extract(raw, memory, info) {
  const { cameraOf, objectsIn, screenSize, track } = helpers(1);
  const all = objectsIn(raw);
  const size = (memory.size = screenSize(raw, all, memory.size));
  const objects = track(rarest(all), memory, Math.max(...size));
  const looks = new Map();
  const numbers = [];
  let length = 0;
  let room = MAX_NUMBERS_LENGTH;
  for (const it of objects) {
    if (!looks.has(it.look) && (length += it.look.length + 2) < MAX_LOOKS_LENGTH) looks.set(it.look, looks.size);
    const speed = (it.speed ?? [0, 0]).map((each) => (each * info.tickMs) / 1000);
    const row = [looks.get(it.look), it.track, ...[it.x, it.y, it.w, it.h, it.angle, ...speed].map(short)].join(" ");
    if (looks.has(it.look) && (room -= row.length + 1) > 0) numbers.push(row);
  }
  const recorded = { looks: ["", ...looks.keys()].join("\n"), numbers: numbers.join(" "), size, camera: cameraOf(raw) };
  return { ...play(raw, (memory.play ??= {}), info), recorded };
}

const short = (number) =>
  (Math.abs(number) < 10 ? Math.round(number * 1000) / 1000 : Math.round(number * 10) / 10) || 0;

/** Where there are too many, those of the commonest looks are left out. */
function rarest(objects) {
  if (objects.length <= MAX_OBJECTS) return objects;
  const counts = new Map();
  for (const { look } of objects) counts.set(look, (counts.get(look) ?? 0) + 1);
  return objects.toSorted((a, b) => counts.get(a.look) - counts.get(b.look)).slice(0, MAX_OBJECTS);
}
