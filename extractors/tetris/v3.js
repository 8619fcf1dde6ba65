// Tetris: a piece is turned, then slid, then dropped, so each place for it lies behind one first key. For each key,
// the state describes the well after a few of the drops behind it, each the extreme of one fact. The rules weigh these.
// While the stack is low and has no holes, the rightmost column is a shaft: kept empty, it lets an I clear four rows,
// which pays twice as much a row.

const WIDTH = 10;
const HEIGHT = 20;
const FULL_ROW = (1 << WIDTH) - 1;
const LAST_COLUMN = 1 << (WIDTH - 1);
const SLIDES = { left: -1, right: 1 };
// Each finds the place with the least of its first fact. The later facts break ties.
const EXTREMES = [
  ["roofs", "in_shaft", "edges", "height", "pits", "keys"],
  ["height", "roofs", "edges", "pits", "keys"],
  ["edges", "roofs", "height", "pits", "keys"],
  ["holes", "in_shaft", "pits", "height", "edges", "keys"],
  ["in_shaft", "roofs", "height", "edges", "pits", "keys"],
];

const BLOCKS_IN = new Uint8Array(FULL_ROW + 1);
for (let row = 1; row <= FULL_ROW; row++) BLOCKS_IN[row] = BLOCKS_IN[row >> 1] + (row & 1);

/** A row is a number with bit x set where column x has a block. */
function parseRow(text) {
  let row = 0;
  for (let x = 0; x < WIDTH; x++) if (text[x] === "#") row |= 1 << x;
  return row;
}

function fits(rows, cells, x, y) {
  for (let index = 0; index < cells.length; index++) {
    const cellX = x + cells[index][0];
    const cellY = y + cells[index][1];
    if (cellX < 0 || cellX >= WIDTH || cellY >= HEIGHT || rows[cellY] & (1 << cellX)) return false;
  }
  return true;
}

/**
 * Measures the well, leaving out the full rows, which vanish. `shaft` is the shaft's bit, or 0. `holes` are empty cells
 * below a block, and `roofs` those right below one. `edges` are where a row changes between empty and filled. `pits`
 * sums the depths, up to 3, of the cells in gaps that are one cell wide.
 */
function survey(rows, shaft) {
  const well = { holes: 0, roofs: 0, edges: 0, pits: 0, in_shaft: 0, stackRows: 0, fullRows: 0 };
  let covered = 0;
  let above = 0;
  let narrowAbove = 0;
  let deepAbove = 0;
  for (let y = 0; y < HEIGHT; y++) {
    const row = rows[y];
    if (row === FULL_ROW) well.fullRows++;
    if (row === FULL_ROW || row === 0) continue;
    // The shaft counts as wall, so that keeping it empty is not untidy.
    const walled = row | shaft;
    const toTheLeft = ((walled << 1) | 1) & FULL_ROW;
    const narrow = ~walled & toTheLeft & ((walled >> 1) | LAST_COLUMN);
    well.edges += BLOCKS_IN[walled ^ toTheLeft] + (walled & LAST_COLUMN ? 0 : 1);
    well.roofs += BLOCKS_IN[above & ~row];
    well.holes += BLOCKS_IN[covered & ~row];
    well.pits += BLOCKS_IN[narrow] + BLOCKS_IN[narrow & narrowAbove] + BLOCKS_IN[narrow & deepAbove];
    well.in_shaft += row & shaft ? 1 : 0;
    well.stackRows++;
    covered |= row;
    above = row;
    deepAbove = narrow & narrowAbove;
    narrowAbove = narrow;
  }
  return well;
}

/** What follows from dropping the piece straight down from (x, y), after `keys` keys to get it there. */
function drop(rows, shaft, cells, x, y, keys) {
  while (fits(rows, cells, x, y + 1)) y++;
  const after = rows.slice();
  let height = 0;
  for (let index = 0; index < cells.length; index++) {
    after[y + cells[index][1]] |= 1 << (x + cells[index][0]);
    height += (HEIGHT - y - cells[index][1]) / cells.length;
  }
  const { holes, roofs, edges, pits, in_shaft, fullRows } = survey(after, shaft);
  return {
    height,
    holes,
    roofs,
    edges,
    pits,
    in_shaft,
    // Rows that the shaft was saving, cleared fewer than four at a time.
    spent: shaft ? fullRows % 4 : 0,
    keys,
  };
}

function isLess(place, other, facts) {
  for (const fact of facts) if (place[fact] !== other[fact]) return place[fact] < other[fact];
  return false;
}

function shaftOf(rows, safeRows) {
  const { holes, stackRows } = survey(rows, 0);
  return holes === 0 && stackRows <= safeRows ? LAST_COLUMN : 0;
}

function placesByFirstKey(rows, { turns, x, y, rotation }, safeRows) {
  const shaft = shaftOf(rows, safeRows);
  const places = { down: null, left: null, right: null, rotate: null };
  const offer = (key, place) => {
    const kept = (places[key] ??= EXTREMES.map(() => place));
    for (let at = 0; at < EXTREMES.length; at++) if (isLess(place, kept[at], EXTREMES[at])) kept[at] = place;
  };
  // A piece arrives at rotation 0 and never comes full circle, so a place stays in the state while it is made for.
  for (let turned = 0; rotation + turned < turns.length; turned++) {
    const cells = turns[rotation + turned];
    if (!fits(rows, cells, x, y)) break;
    offer(turned ? "rotate" : "down", drop(rows, shaft, cells, x, y, turned));
    for (const [key, dx] of Object.entries(SLIDES)) {
      for (let slid = 1; fits(rows, cells, x + dx * slid, y); slid++) {
        offer(turned ? "rotate" : key, drop(rows, shaft, cells, x + dx * slid, y, turned + slid));
      }
    }
  }
  return places;
}

/** The piece as it will be once the keys that are on their way have landed. */
function afterPending(rows, piece, pending) {
  for (const { action } of pending) {
    const x = piece.x + (SLIDES[action] ?? 0);
    const rotation = (piece.rotation + (action === "rotate" ? 1 : 0)) % piece.turns.length;
    if (fits(rows, piece.turns[rotation], x, piece.y)) piece = { ...piece, x, rotation };
  }
  return piece;
}

function extract(raw, memory, info) {
  if (!raw?.piece || !raw.board) return {};
  const rows = raw.board.map(parseRow);
  const piece = afterPending(rows, raw.piece, info.pending);
  // Falling straight down opens no new places, so it needs no new search.
  const key = `${rows} ${piece.shape} ${piece.x} ${piece.rotation}`;
  if (key !== memory.key || (piece.y !== memory.y && info.action !== "down")) {
    Object.assign(memory, { key, y: piece.y, places: placesByFirstKey(rows, piece, info.params.safe_rows) });
  }
  return memory.places;
}
