// The maze and the ways through it. A cell is one number: row * COLUMNS + column.

// # wall, - the ghosts' door, . pellet, o power pill. The open row is a tunnel that wraps around.
const PLAN = [
  "#####################",
  "#.....#.......#.....#",
  "#o###.#.#####.#.###o#",
  "#.###...........###.#",
  "#...#.###.#.###.#...#",
  "###.#...#.#.#...#.###",
  "#...###.#.#.#.###...#",
  "#.#....       ....#.#",
  "#.#.### ##-## ###.#.#",
  "#...#.. #   # ..#...#",
  "###.#.# ##### #.#.###",
  "   ...#       #...   ",
  "###.###.#####.###.###",
  "#.........#.........#",
  "#.###.###.#.###.###.#",
  "#...#...#...#...#...#",
  "###.###.#####.###.###",
  "#......... .........#",
  "#.##.####.#.####.##.#",
  "#o##...##.#.##...##o#",
  "#.####.##.#.##.####.#",
  "#...................#",
  "#####################",
];

export const TILE = 16;
export const COLUMNS = PLAN[0].length;
export const CELLS = [...PLAN.join("")];

// Clockwise from the right, so that a direction's opposite is two further on.
export const [RIGHT, DOWN, LEFT, UP] = [0, 1, 2, 3];
export const DIRECTIONS = [RIGHT, DOWN, LEFT, UP];
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];

export const cellAt = (column, row) => row * COLUMNS + column;
export const columnOf = (cell) => cell % COLUMNS;
export const rowOf = (cell) => Math.floor(cell / COLUMNS);
export const opposite = (direction) => (direction + 2) % 4;

export function neighbour(cell, direction) {
  return cellAt((columnOf(cell) + STEP_X[direction] + COLUMNS) % COLUMNS, rowOf(cell) + STEP_Y[direction]);
}

export function isOpen(cell, direction, throughDoor = false) {
  const next = CELLS[neighbour(cell, direction)];
  return next !== "#" && (throughDoor || next !== "-");
}

const stepCache = new Map();

/** How many steps each cell is from `target`. */
export function stepsTo(target) {
  if (stepCache.has(target)) return stepCache.get(target);
  const steps = CELLS.map((_, cell) => (cell === target ? 0 : Infinity));
  const queue = [target];
  for (const cell of queue) {
    for (const direction of DIRECTIONS) {
      const next = neighbour(cell, direction);
      if (!isOpen(cell, direction, true) || steps[next] < Infinity) continue;
      steps[next] = steps[cell] + 1;
      queue.push(next);
    }
  }
  stepCache.set(target, steps);
  return steps;
}

/** Something that has come `progress` pixels from the centre of `cell` towards the next one. */
export class Walker {
  progress = 0;

  constructor(cell, direction) {
    this.cell = cell;
    this.direction = direction;
  }

  get x() {
    return (columnOf(this.cell) + 0.5) * TILE + STEP_X[this.direction] * this.progress;
  }

  get y() {
    return (rowOf(this.cell) + 0.5) * TILE + STEP_Y[this.direction] * this.progress;
  }

  get nearestCell() {
    return this.progress < TILE / 2 ? this.cell : neighbour(this.cell, this.direction);
  }

  turnBack() {
    if (this.progress === 0) return;
    this.cell = neighbour(this.cell, this.direction);
    this.direction = opposite(this.direction);
    this.progress = TILE - this.progress;
  }

  /** At each cell's centre, `choose` returns the direction to take, or null to stop there. */
  walk(pixels, choose) {
    while (pixels > 0) {
      if (this.progress === 0) {
        const direction = choose();
        if (direction === null) return;
        this.direction = direction;
      }
      const remaining = TILE - this.progress;
      if (pixels < remaining) {
        this.progress += pixels;
        return;
      }
      pixels -= remaining;
      this.cell = neighbour(this.cell, this.direction);
      this.progress = 0;
    }
  }

  touches(other) {
    const across = Math.abs(this.x - other.x);
    return Math.min(across, Math.abs(COLUMNS * TILE - across)) + Math.abs(this.y - other.y) < 0.65 * TILE;
  }
}
