// Where a falling piece can be dropped in a well, and what that would leave.

import { cellsOf, regionOf } from "./boards.js";

const MAX_PIECE = 5;
// Each finds the place with the least of its first fact. The later facts break ties.
const EXTREMES = [
  ["edges", "height", "holes"],
  ["holes", "edges", "height"],
  ["height", "holes", "edges"],
  ["unevenness", "holes", "height"],
];

/**
 * Four places for the falling piece, each the extreme of one fact, by the move that leads there first: {turn, left,
 * right, drop}. A move has null if it leads to none, and otherwise a list of four, filled up with repeats. The whole is
 * null with no piece. `well` is a board of at most 30 columns. A place tells of the well after full rows have gone:
 *
 * - `height` of the piece, in rows, and `fullRows`.
 * - `holes`: empty cells below a block.
 * - `edges`: sides between an empty cell and a block, a wall or the floor, less those of an empty well's walls.
 * - `unevenness`: the sum of the squared steps between the columns' heights.
 */
export function dropsIn(objects, memory, well) {
  const state = (memory.drops ??= { settled: [] });
  const piece = fallingPiece(cellsOf(objects, well).map(Boolean), state, well);
  // A piece that has been turned may reach out of sight, above the well.
  if (!piece || (piece.length < (state.size ?? 0) && piece[0] < well.columns)) return null;
  state.size = piece.length;
  const cells = piece.map((at) => [at % well.columns, Math.floor(at / well.columns)]);
  const [shape, left] = [shapeOf(cells), Math.min(...cells.map(([x]) => x))];
  if (!state.shapes?.has(`${shape}`)) {
    state.shapes = new Map();
    for (let it = shape; !state.shapes.has(`${it}`); it = turned(it)) state.shapes.set(`${it}`, it);
    const places = placesFor([...state.shapes.values()], state.settled, well);
    state.places = EXTREMES.map((facts) => places.reduce((least, it) => (isLess(it, least, facts) ? it : least), null));
  }
  const moves = { turn: null, left: null, right: null, drop: null };
  for (const { rows, x, facts } of state.places.filter(Boolean)) {
    const move = `${rows}` !== `${shape}` ? "turn" : x < left ? "left" : x > left ? "right" : "drop";
    moves[move] = [facts, ...(moves[move] ?? EXTREMES.map(() => facts)).slice(0, -1)];
  }
  return moves;
}

function isLess(place, other, names) {
  const name = other && names.find((each) => place.facts[each] !== other.facts[each]);
  return !other || place.facts[name] < other.facts[name];
}

/** The cells that are filled and were not settled. Once that is no one piece, it is the highest, and all else settles. */
function fallingPiece(filled, state, well) {
  const loose = filled.flatMap((it, at) => (it && !state.settled[at] ? [at] : []));
  const isWhole = state.settled.every((it, at) => !it || filled[at]);
  if (isWhole && loose.length <= MAX_PIECE && loose.length) {
    if (regionOf(loose[0], well, (at) => loose.includes(at)).length === loose.length) return loose;
  }
  const highest = filled.includes(true) ? regionOf(filled.indexOf(true), well, (at) => filled[at]) : [];
  const piece = highest.length <= MAX_PIECE && highest[0] < filled.length / 2 ? highest : [];
  [state.settled, state.shapes] = [filled.map((it, at) => it && !piece.includes(at)), null];
  return piece.length ? piece : null;
}

/** A shape is its rows from the top, each a number with a bit for every block. */
function shapeOf(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((it) => it[axis])));
  const rows = [];
  for (const [x, y] of cells) rows[y - top] |= 1 << (x - left);
  return rows;
}

function turned(shape) {
  const cells = [];
  shape.forEach((row, y) => {
    for (let x = 0; row >> x; x++) if ((row >> x) & 1) cells.push([-y, x]);
  });
  return shapeOf(cells);
}

function placesFor(shapes, settled, { columns, rows: depth }) {
  const stack = new Int32Array(depth);
  settled.forEach((it, at) => (stack[Math.floor(at / columns)] |= it << (at % columns)));
  const top = stack.findIndex(Boolean);
  const places = [];
  for (const rows of shapes) {
    const width = 32 - Math.clz32(rows.reduce((all, row) => all | row));
    for (let x = 0; x + width <= columns; x++) {
      const fits = (y) => y + rows.length <= depth && rows.every((row, at) => !(stack[y + at] & (row << x)));
      let y = Math.max(0, (top < 0 ? depth : top) - rows.length);
      if (!fits(y)) continue;
      while (fits(y + 1)) y++;
      const after = stack.slice();
      rows.forEach((row, at) => (after[y + at] |= row << x));
      places.push({ rows, x, facts: measure(after, columns, depth - y - rows.length / 2) });
    }
  }
  return places;
}

function bitsIn(row) {
  let count = 0;
  for (; row; row &= row - 1) count++;
  return count;
}

function measure(stack, columns, height) {
  const full = (1 << columns) - 1;
  const facts = { height, fullRows: 0, holes: 0, edges: 0, unevenness: 0 };
  const kept = stack.filter((row) => row !== full);
  const heights = new Int32Array(columns);
  let [above, covered] = [0, 0];
  kept.forEach((row, y) => {
    if (!row && !covered) return;
    facts.edges += bitsIn(((row << 1) | 1) ^ (row | (1 << columns))) - 2 + bitsIn(row ^ above);
    facts.holes += bitsIn(covered & ~row);
    for (let tops = row & ~covered; tops; tops &= tops - 1) heights[31 - Math.clz32(tops & -tops)] = kept.length - y;
    [above, covered] = [row, covered | row];
  });
  facts.edges += bitsIn(full ^ above);
  facts.fullRows = stack.length - kept.length;
  for (let x = 1; x < columns; x++) facts.unevenness += (heights[x] - heights[x - 1]) ** 2;
  return facts;
}
