// The rules of the game. Speeds are in pixels a frame, and times in frames.

import { CELLS, DIRECTIONS, UP, Walker, cellAt, isOpen, neighbour, opposite, stepsTo } from "./maze.js";

const START = cellAt(10, 17);
const DEN = cellAt(10, 9);
const DOORSTEP = cellAt(10, 7);
const PLAYER_SPEED = 2;
const FRIGHTENED_PACE = 0.6;
const EATEN_SPEED = 4;
const POINTS = { ".": 10, o: 50, ghost: 200, level: 500 };
const LEVEL_PAUSE = 45;
const RESTART_DELAY = 40;

const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** The cell up to `steps` along the corridor, short of any wall. */
function along(cell, direction, steps) {
  return steps > 0 && isOpen(cell, direction) ? along(neighbour(cell, direction), direction, steps - 1) : cell;
}

// `whim` is the chance of taking a random turn instead of the shortest way to `target`.
const HABITS = [
  // The hunter follows the player.
  { home: DOORSTEP, delay: 0, whim: 0.08, target: (player) => player.nearestCell },
  // The ambusher heads for where the player is going.
  { home: DEN, delay: 20, whim: 0.15, target: (player) => along(player.nearestCell, player.direction, 5) },
  // The prowler takes many a wrong turn, and so arrives from odd sides.
  { home: DEN - 1, delay: 70, whim: 0.45, target: (player) => player.nearestCell },
  // The sentry guards the last food in the maze until the player comes near.
  {
    home: DEN + 1,
    delay: 120,
    whim: 0.2,
    target: (player, ghost, food) =>
      stepsTo(player.nearestCell)[ghost.cell] < 8 ? player.nearestCell : [...food.keys()].at(-1),
  },
];

class Ghost extends Walker {
  frightened = false;
  /** "leaving" the den, "hunting", or "eaten" and on the way back. */
  mode = "leaving";

  constructor(habit) {
    super(habit.home, UP);
    this.habit = habit;
    this.delay = habit.delay + Math.random() * 20;
  }

  move(game) {
    if (this.delay-- > 0) return;
    const speed = this.mode === "eaten" ? EATEN_SPEED : game.ghostSpeed * (this.frightened ? FRIGHTENED_PACE : 1);
    this.walk(speed, () => this.choose(game));
  }

  choose({ player, food }) {
    if (this.mode === "eaten" && this.cell === DEN) this.mode = "leaving";
    if (this.mode === "leaving" && this.cell === DOORSTEP) this.mode = "hunting";
    if (this.mode !== "hunting") {
      const ways = DIRECTIONS.filter((way) => isOpen(this.cell, way, true));
      return this.shortest(ways, this.mode === "eaten" ? DEN : DOORSTEP);
    }
    const ways = DIRECTIONS.filter((way) => isOpen(this.cell, way) && way !== opposite(this.direction));
    if (this.frightened || Math.random() < this.habit.whim) return pick(ways);
    return this.shortest(ways, this.habit.target(player, this, food));
  }

  shortest(ways, target) {
    const steps = (way) => stepsTo(target)[neighbour(this.cell, way)];
    const fewest = Math.min(...ways.map(steps));
    return pick(ways.filter((way) => steps(way) === fewest));
  }

  frighten() {
    if (this.mode === "eaten") return;
    this.frightened = true;
    if (this.mode === "hunting") this.turnBack();
  }
}

export class Game {
  phase = "title";

  constructor() {
    this.reset();
  }

  reset() {
    this.frames = 0;
    this.score = 0;
    this.pause = 0;
    this.enterLevel(1);
  }

  enterLevel(level) {
    this.level = level;
    this.food = new Map([...CELLS.entries()].filter(([, mark]) => mark in POINTS));
    this.player = new Walker(START, UP);
    this.wanted = null;
    this.ghosts = HABITS.map((habit) => new Ghost(habit));
    this.fright = 0;
    this.ghostsEaten = 0;
  }

  get over() {
    return this.phase === "over";
  }

  get ghostSpeed() {
    return 1.4 + 0.1 * (this.level - 1) + this.frames / 10000;
  }

  start() {
    if (this.phase === "playing" || this.pause > 0) return;
    this.reset();
    this.phase = "playing";
  }

  /** The turn is remembered until the maze allows it. */
  steer(direction) {
    this.wanted = direction;
  }

  step() {
    if (this.pause > 0) {
      this.pause--;
      return;
    }
    if (this.phase !== "playing") return;
    this.frames++;
    if (this.fright > 0 && --this.fright === 0) for (const ghost of this.ghosts) ghost.frightened = false;
    this.movePlayer();
    this.eat(this.player.nearestCell);
    if (this.food.size === 0) {
      this.score += POINTS.level;
      this.enterLevel(this.level + 1);
      this.pause = LEVEL_PAUSE;
      return;
    }
    for (const ghost of this.ghosts) {
      ghost.move(this);
      if (ghost.mode !== "eaten" && ghost.touches(this.player)) this.meet(ghost);
    }
  }

  movePlayer() {
    const { player, wanted } = this;
    if (wanted === opposite(player.direction)) player.turnBack();
    const isPossible = (way) => way !== null && isOpen(player.cell, way);
    player.walk(PLAYER_SPEED, () => [wanted, player.direction].find(isPossible) ?? null);
  }

  eat(cell) {
    const mark = this.food.get(cell);
    if (!mark) return;
    this.food.delete(cell);
    this.score += POINTS[mark];
    if (mark !== "o") return;
    this.fright = Math.ceil(360 * 0.75 ** (this.level - 1));
    this.ghostsEaten = 0;
    for (const ghost of this.ghosts) ghost.frighten();
  }

  meet(ghost) {
    if (ghost.frightened) {
      this.score += POINTS.ghost * 2 ** this.ghostsEaten++;
      ghost.frightened = false;
      ghost.mode = "eaten";
    } else {
      this.phase = "over";
      this.pause = RESTART_DELAY;
    }
  }
}
