// What a move would do to a board. A board is {origin: [x, y], cell: [w, h], columns, rows}, where `origin` is the
// centre of its first cell.

const LEAST_LINE = 3;

/** The object in each cell, row by row, or null. Of several, it is the one drawn last. A long one fills many cells. */
export function cellsOf(objects, { origin, cell, columns, rows }) {
  const cells = Array(columns * rows).fill(null);
  for (const it of objects) {
    const [row, span] = [Math.round((it.y - origin[1]) / cell[1]), Math.max(1, Math.round(it.w / cell[0]))];
    const first = Math.round((it.x - origin[0]) / cell[0] - (span - 1) / 2);
    if (row < 0 || row >= rows) continue;
    for (let at = Math.max(0, first); at < Math.min(columns, first + span); at++) cells[row * columns + at] = it;
  }
  return cells;
}

/** The cells that are joined to `start` by sides, through those that `belongs(cell)`. */
export function regionOf(start, { columns, rows }, belongs) {
  const region = new Set([start]);
  for (const at of region) {
    const [left, right] = [at % columns ? at - 1 : -1, (at + 1) % columns ? at + 1 : -1];
    for (const next of [left, right, at - columns, at + columns])
      if (next >= 0 && next < columns * rows && belongs(next)) region.add(next);
  }
  return [...region];
}

const facesOf = (objects, board) => cellsOf(objects, board).map((it) => it && (it.text || it.look));
const placeOf = (at, { origin, cell, columns }) => ({
  x: origin[0] + (at % columns) * cell[0],
  y: origin[1] + Math.floor(at / columns) * cell[1],
});

/**
 * The groups of two or more like neighbours, the largest and then the highest first: {x, y, size, share}. `share` is
 * that of their like among all the board's objects.
 */
export function groupsOn(objects, board) {
  const faces = facesOf(objects, board);
  const [grouped, counts, groups] = [new Set(), new Map(), []];
  for (const face of faces) counts.set(face, (counts.get(face) ?? 0) + 1);
  faces.forEach((face, at) => {
    if (!face || grouped.has(at)) return;
    const region = regionOf(at, board, (next) => faces[next] === face);
    for (const member of region) grouped.add(member);
    const share = counts.get(face) / (faces.length - (counts.get(null) ?? 0));
    if (region.length > 1) groups.push({ ...placeOf(at, board), size: region.length, share });
  });
  return groups.sort((a, b) => b.size - a.size);
}

/** The swaps of two neighbours that line up three or more alike, those of most cells and then the lowest first: {from, to, size}. */
export function swapsOn(objects, board) {
  const { columns, rows } = board;
  const faces = facesOf(objects, board);

  function linedUp(at) {
    const run = (step, room) => {
      let length = 0;
      while (length < room && faces[at + step * (length + 1)] === faces[at]) length++;
      return length;
    };
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const lines = [run(-1, column) + run(1, columns - 1 - column), run(-columns, row) + run(columns, rows - 1 - row)];
    const others = lines.reduce((sum, length) => sum + (length + 1 >= LEAST_LINE ? length : 0), 0);
    return others && others + 1;
  }

  const swaps = [];
  for (let from = faces.length - 1; from >= 0; from--) {
    for (const to of [from % columns ? from - 1 : -1, from - columns]) {
      if (!faces[from] || !faces[to] || faces[from] === faces[to]) continue;
      [faces[from], faces[to]] = [faces[to], faces[from]];
      const size = linedUp(from) + linedUp(to);
      [faces[from], faces[to]] = [faces[to], faces[from]];
      if (size) swaps.push({ from: placeOf(from, board), to: placeOf(to, board), size });
    }
  }
  return swaps.sort((a, b) => b.size - a.size);
}

/**
 * Facts for each of `steps`, {left: [-1, 0], …}, if all tiles slide that way and equal neighbours merge into one of twice
 * the number. They are null if no tile would move. A tile's level is the logarithm of its number.
 *
 * - `emptyCells`, and `pairs`: how many merges the next slide could make.
 * - `bumps`: the sum of the differences of level between neighbours.
 * - `disorder`: by how much the rows and columns fail to rise or fall all the way, in squared levels.
 */
export function slidesOn(objects, board, steps) {
  const { columns, rows } = board;
  const levels = cellsOf(objects, board).map((it) => (it ? Math.max(1, Math.log2(parseFloat(it.text)) || 1) : 0));
  const range = (length) => Array.from({ length }, (_, at) => at);
  const across = range(rows).map((row) => range(columns).map((column) => row * columns + column));
  const down = range(columns).map((column) => range(rows).map((row) => row * columns + column));
  const facts = {};
  for (const [name, [dx, dy]] of Object.entries(steps)) {
    const after = levels.map(() => 0);
    for (const line of dx ? across : down) {
      const order = dx + dy < 0 ? line : line.toReversed();
      slid(order.map((at) => levels[at])).forEach((level, at) => (after[order[at]] = level));
    }
    const [inRows, inColumns] = [across, down].map((lines) => measureLines(lines, after));
    facts[name] = after.every((level, at) => level === levels[at])
      ? null
      : {
          emptyCells: after.filter((level) => !level).length,
          pairs: Math.max(inRows.pairs, inColumns.pairs),
          bumps: inRows.bumps + inColumns.bumps,
          disorder: inRows.disorder + inColumns.disorder,
        };
  }
  return facts;
}

function slid(levels) {
  const tiles = levels.filter(Boolean);
  for (let at = 0; at < tiles.length - 1; at++) if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, tiles[at] + 1);
  return tiles;
}

function measureLines(lines, levels) {
  const sums = { pairs: 0, bumps: 0, disorder: 0 };
  for (const line of lines) {
    const all = line.map((at) => levels[at]);
    const tiles = all.filter(Boolean);
    let [rise, fall] = [0, 0];
    for (let at = 1; at < all.length; at++) {
      rise += Math.max(0, all[at] ** 2 - all[at - 1] ** 2);
      fall += Math.max(0, all[at - 1] ** 2 - all[at] ** 2);
    }
    for (let at = 1; at < tiles.length; at++) sums.bumps += Math.abs(tiles[at] - tiles[at - 1]);
    sums.pairs += tiles.length - slid(tiles).length;
    sums.disorder += Math.min(rise, fall);
  }
  return sums;
}
