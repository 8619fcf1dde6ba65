// Lays out a level from left to right. The layout is in tiles; the level that it gives is in pixels.

export const TILE = 32;

const LOWEST_GROUND_Y = 320;
const MAX_ELEVATION = 3;
const BEETLE_SPEEDS = { slow: 0.5, quick: 0.9 };

const between = (low, high) => low + Math.floor(Math.random() * (high - low + 1));

function shuffled(items) {
  const rest = [...items];
  return items.map(() => rest.splice(between(0, rest.length - 1), 1)[0]);
}

/** A pen that stands at the end of the ground laid so far. `across` and `up` count tiles from there. */
class Builder {
  level = { ground: [], pitEnds: [], platforms: [], coins: [], beetles: [], thistles: [], flag: null };
  elevation = 0;

  at(across, up = 0) {
    return { x: (this.level.ground.length + across) * TILE, y: LOWEST_GROUND_Y - (this.elevation + up) * TILE };
  }

  ground(tiles) {
    this.level.ground.push(...Array(tiles).fill(this.at(0).y));
  }

  pit(tiles) {
    this.level.ground.push(...Array(tiles).fill(Infinity));
    this.level.pitEnds.push(this.at(0).x);
  }

  platform(across, up, tiles) {
    this.level.platforms.push({ ...this.at(across, up), width: tiles * TILE });
  }

  coins(across, ups) {
    ups.forEach((up, i) => this.level.coins.push(this.at(across + i + 0.5, up + 0.5)));
  }

  beetle(from, to, speed) {
    const [left, right] = [this.at(from).x, this.at(to).x];
    this.level.beetles.push({ ...this.at(0), x: between(left, right), left, right, speed, facing: -1, flatFor: 0 });
  }
}

// Each stretch starts and ends on clear ground, so that they can follow in any order and a fox can always stop to look.

function meadow(build) {
  build.coins(2, [0, 0, 0]);
  build.ground(between(5, 7));
}

const pit = (tiles) => (build) => {
  build.ground(2);
  build.coins(-1, [2, ...Array(tiles).fill(3), 2]);
  build.pit(tiles);
  build.ground(between(4, 5));
};

const patrol = (speed, beetles) => (build) => {
  for (let i = 0; i < beetles; i++) {
    build.beetle(2, 6, speed);
    build.ground(6);
  }
  build.ground(between(3, 4));
};

function step(build) {
  const change = between(1, 2);
  build.ground(1);
  build.elevation += build.elevation + change > MAX_ELEVATION ? -change : change;
  build.ground(between(4, 5));
}

function lookout(build) {
  const tiles = between(3, 4);
  build.platform(2, 2, tiles);
  build.coins(2, Array(tiles).fill(2));
  build.ground(tiles + 4);
}

function stairway(build) {
  build.platform(1, 2, 3);
  build.platform(5, 4, 3);
  build.coins(5, [4, 4, 4]);
  build.beetle(4, 9, BEETLE_SPEEDS.quick);
  build.ground(13);
}

function thistle(build) {
  build.level.thistles.push(build.at(3.5));
  build.coins(2, [2, 3, 2]);
  build.ground(between(8, 9));
}

function crossing(build) {
  build.ground(2);
  build.platform(2, 1, 4);
  build.coins(2, [1, 1, 1, 1]);
  build.pit(8);
  build.ground(5);
}

const { slow, quick } = BEETLE_SPEEDS;
const OPENING = [meadow, pit(2), patrol(slow, 1)];
const EASY = [step, step, lookout, pit(2), patrol(slow, 1), thistle];
const HARD = [step, step, stairway, pit(3), pit(3), patrol(quick, 2), thistle, crossing];

/** `ground` is the y of each column's surface, which is Infinity over a pit. */
export function makeLevel() {
  const build = new Builder();
  build.ground(9);
  for (const stretch of [...OPENING, ...shuffled(EASY), ...shuffled(HARD)]) stretch(build);
  // Low ground keeps the flag clear of the closing banner.
  build.elevation = 0;
  build.level.flag = build.at(5.5);
  build.ground(14);
  return build.level;
}
