// Reads the maze cell by cell, and says for each way out how far the nearest pill and the nearest ghost are.

const [COLUMNS, ROWS, CELL_SAMPLES] = [18, 13, 5];
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const FAR_CELLS = 40;
// Samples as 32-bit numbers: alpha, blue, green, red.
const [WHITE, YELLOW, BLUE] = [0xffffffff, 0xff00ffff, 0xffff0000];
const GHOST_COLORS = [0xff1111ca, 0xffff00ff, 0xffffe580, 0xff5599ff];
const DOORS = [4 * COLUMNS + 8, 4 * COLUMNS + 9];

const cellAt = (x, y) => Math.floor(y / CELL_SAMPLES) * COLUMNS + Math.floor(x / CELL_SAMPLES);
const beside = (cell, [dx, dy]) => cell - (cell % COLUMNS) + (((cell % COLUMNS) + dx + COLUMNS) % COLUMNS) + dy * COLUMNS;

function look({ data, width }) {
  const samples = new Uint32Array(data.buffer);
  const [centres, ghosts, yellows] = [0, 1, 2].map(() => new Uint32Array(COLUMNS * ROWS));
  for (let at = 0; at < samples.length; at++) {
    const color = samples[at];
    if (!color) continue;
    const x = at % width;
    const y = (at - x) / width;
    if (x % CELL_SAMPLES === 2 && y % CELL_SAMPLES === 2) centres[cellAt(x, y)] = color;
    if (color === YELLOW) yellows[cellAt(x, y)]++;
    else if (color !== BLUE && GHOST_COLORS.includes(color)) ghosts[cellAt(x, y)] = 1;
  }
  return { centres, ghosts, cell: yellows.indexOf(Math.max(...yellows)) };
}

/** Cells from `from` to the nearest that is wanted, by way of its neighbour `first`. */
function cellsTo(isWanted, from, first, exits) {
  const cells = new Uint8Array(exits.length);
  cells[from] = cells[first] = 1;
  const queue = [first];
  for (const cell of queue) {
    if (isWanted(cell)) return cells[cell];
    for (const next of exits[cell]) {
      if (cells[next]) continue;
      cells[next] = cells[cell] + 1;
      queue.push(next);
    }
  }
  return FAR_CELLS;
}

function extract(raw, memory) {
  const { centres, ghosts, cell } = look(raw);
  memory.exits ??= Array.from(centres, (_, from) =>
    Object.values(WAYS)
      .map((way) => beside(from, way))
      .filter((next) => next in centres && centres[next] !== BLUE && !DOORS.includes(next)),
  );
  const state = {};
  for (const [name, way] of Object.entries(WAYS)) {
    const first = beside(cell, way);
    if (!memory.exits[cell].includes(first)) continue;
    state[name] = {
      pill_cells: cellsTo((other) => centres[other] === WHITE, cell, first, memory.exits),
      ghost_cells: cellsTo((other) => ghosts[other], cell, first, memory.exits),
    };
  }
  return state;
}
