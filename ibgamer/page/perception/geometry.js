// Boxes and matrices. A matrix is { a, b, c, d, e, f }, as a canvas's.

export const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

export const round = (value) => Math.round(value * 100) / 100;

/** The matrix that applies `inner`, then `outer`. */
export function multiply(outer, inner) {
  const { a, b, c, d, e, f } = outer;
  return {
    a: a * inner.a + c * inner.b,
    b: b * inner.a + d * inner.b,
    c: a * inner.c + c * inner.d,
    d: b * inner.c + d * inner.d,
    e: a * inner.e + c * inner.f + e,
    f: b * inner.e + d * inner.f + f,
  };
}

/** Scales about the pivot, turns by `radians`, and puts the pivot at x, y. */
export function pose(x, y, radians = 0, scaleX = 1, scaleY = 1, pivotX = 0, pivotY = 0) {
  const cos = radians ? Math.cos(radians) : 1;
  const sin = radians ? Math.sin(radians) : 0;
  const a = cos * scaleX;
  const b = sin * scaleX;
  const c = -sin * scaleY;
  const d = cos * scaleY;
  return { a, b, c, d, e: x - a * pivotX - c * pivotY, f: y - b * pivotX - d * pivotY };
}

/** Gives `target` the upright box that a rectangle covers under `matrix`. */
export function enclose(target, { a, b, c, d, e, f }, x, y, width, height) {
  const middleX = +x + width / 2;
  const middleY = +y + height / 2;
  const w = Math.abs(a * width) + Math.abs(c * height);
  const h = Math.abs(b * width) + Math.abs(d * height);
  target.x = round(a * middleX + c * middleY + e - w / 2);
  target.y = round(b * middleX + d * middleY + f - h / 2);
  target.w = round(w);
  target.h = round(h);
  return target;
}

/** Gives `target` the matrix's `angle` and `flipped`, if it has them. */
export function orient(target, { a, b, c, d }) {
  const flipped = a * d - b * c < 0;
  const angle = round((Math.atan2(flipped ? -b : b, flipped ? -a : a) * 180) / Math.PI);
  if (angle) target.angle = angle;
  if (flipped) target.flipped = true;
  return target;
}

export const place = (target, matrix, x, y, width, height) =>
  orient(enclose(target, matrix, x, y, width, height), matrix);

/** The box around points, given as x, y, x, y, ... */
export function boxAround(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 2) {
    left = Math.min(left, points[at]);
    right = Math.max(right, points[at]);
    top = Math.min(top, points[at + 1]);
    bottom = Math.max(bottom, points[at + 1]);
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

export const overlaps = (box, x, y, width, height) =>
  box.x < x + width && box.x + box.w > x && box.y < y + height && box.y + box.h > y;
