// A picture that a game draws as many tiny squares is one object.

// In lengths of the screen's longer side. Larger squares may be the cells of a snake or of a board.
const MAX_SQUARE = 1 / 80;
const LEAST_SQUARES = 5;
const OPEN_BOXES = 6;

/** `draws`, with each patch of like tiny squares that touch, and were drawn in a row, replaced by one "mosaic". */
export function joinMosaics(draws, size) {
  const joined = [];
  for (let start = 0, end; start < draws.length; start = end) {
    const { kind, color, w, h } = draws[start];
    const isLike = (it) => it?.kind === "rect" && it.color === color && it.w === w && it.h === h;
    end = start + 1;
    if (kind === "rect" && w === h && w <= MAX_SQUARE * size) while (isLike(draws[end])) end++;
    if (end - start < LEAST_SQUARES) for (let at = start; at < end; at++) joined.push(draws[at]);
    else joined.push(...patchesOf(draws.slice(start, end)));
  }
  return joined;
}

function patchesOf(squares) {
  const boxes = [];
  const side = squares[0].w;
  const reach = side + 0.01;
  for (const { x, y } of squares) {
    const box = { left: x, top: y, right: x, bottom: y };
    for (let at = boxes.length - 1; at >= 0 && at >= boxes.length - OPEN_BOXES; at--) {
      const { left, top, right, bottom } = boxes[at];
      if (box.left > right + reach || left > box.right + reach) continue;
      if (box.top > bottom + reach || top > box.bottom + reach) continue;
      [box.left, box.top] = [Math.min(box.left, left), Math.min(box.top, top)];
      [box.right, box.bottom] = [Math.max(box.right, right), Math.max(box.bottom, bottom)];
      boxes.splice(at, 1);
      at = boxes.length;
    }
    boxes.push(box);
  }
  const { color, alpha } = squares[0];
  return boxes.map(({ left, top, right, bottom }) => {
    const [w, h] = [right - left + side, bottom - top + side];
    return { kind: w === side && h === side ? "rect" : "mosaic", color, alpha, x: left, y: top, w, h };
  });
}
