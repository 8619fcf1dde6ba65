// Tetris: rates every place where the piece can be dropped, with the weights in the params,
// and tells how far the piece is from the place that leaves the tidiest well.

const WIDTH = 10;
const HEIGHT = 20;
const FULL_ROW = (1 << WIDTH) - 1;

/** A row is a number with bit x set where column x has a block. */
function parseRow(text) {
  let row = 0;
  for (let x = 0; x < WIDTH; x++) if (text[x] === "#") row |= 1 << x;
  return row;
}

function countBits(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

function fits(rows, cells, x, y) {
  for (const [dx, dy] of cells) {
    if (x + dx < 0 || x + dx >= WIDTH || y + dy >= HEIGHT) return false;
    if (rows[y + dy] & (1 << (x + dx))) return false;
  }
  return true;
}

/** How untidy the well is after a drop from (x, y): holes, ragged edges and height. */
function messAfterDrop(rows, cells, x, y, weights) {
  while (fits(rows, cells, x, y + 1)) y++;
  const after = rows.slice();
  let height = 0;
  for (const [dx, dy] of cells) {
    after[y + dy] |= 1 << (x + dx);
    height += (HEIGHT - y - dy) / cells.length;
  }
  let [covered, above, holes, edges] = [0, 0, 0, 0];
  for (const row of after) {
    if (row === FULL_ROW || row === 0) continue;
    const walled = (row << 1) | 1 | (2 << WIDTH);
    edges += countBits((walled ^ (walled >> 1)) & (2 * FULL_ROW + 1)) + countBits(row ^ above);
    holes += countBits(covered & ~row);
    covered |= row;
    above = row;
  }
  edges += countBits(above ^ FULL_ROW);
  return height + weights.edge_cost * edges + weights.hole_cost * holes;
}

function tidiestPlace({ board, piece }, weights) {
  const rows = board.map(parseRow);
  let place = { mess: Infinity, x: piece.x, rotation: piece.rotation };
  piece.turns.forEach((cells, rotation) => {
    for (let x = -2; x < WIDTH; x++) {
      if (!fits(rows, cells, x, piece.y)) continue;
      const mess = messAfterDrop(rows, cells, x, piece.y, weights);
      if (mess < place.mess) place = { mess, x, rotation };
    }
  });
  return place;
}

function extract(raw, memory, info) {
  if (!raw?.piece || !raw.board) return {};
  const key = raw.board.join("") + raw.piece.shape;
  if (memory.key !== key) {
    memory.key = key;
    memory.place = tidiestPlace(raw, info.params);
  }
  const pending = (action) => info.pending.filter((input) => input.action === action).length;
  const x = raw.piece.x + pending("right") - pending("left");
  return {
    place_dx: memory.place.x - x,
    place_turns: (memory.place.rotation - raw.piece.rotation - pending("rotate")) & 3,
  };
}
