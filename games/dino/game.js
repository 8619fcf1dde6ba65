// The rules of the game. Lengths are in pixels, times in frames, and altitudes count up from the ground.

export const WIDTH = 800;
export const DINO_X = 70;

const GRAVITY = 0.7;
const JUMP_SPEED = 12.4;
const SHORT_HOP_SPEED = 5;
const SHORT_HOP_ALTITUDE = 36;
const DIVE_GRAVITY = 2.8;
const RESTART_DELAY = 40;
const BIRDS_FROM = 8 * 60;
const BIRD_ALTITUDES = [4, 32, 64];
const SIZES = { shrub: [24, 36], saguaro: [30, 54], bird: [48, 32] };
// Hit boxes are smaller than the sprites, so that a graze is forgiven.
const GRAZE = 4;
const BODY = { left: DINO_X + 14, standing: { width: 26, height: 48 }, ducking: { width: 40, height: 26 } };

const between = (low, high) => low + Math.random() * (high - low);
const pick = (items) => items[Math.floor(Math.random() * items.length)];

export class Game {
  phase = "title";
  best = 0;
  held = { jump: false, duck: false };

  constructor() {
    this.reset();
  }

  reset() {
    this.frames = 0;
    this.distance = 0;
    this.dino = { altitude: 0, rise: 0, ducking: false };
    this.obstacles = [];
    this.untilObstacle = between(0, 20);
    this.untilRestart = 0;
  }

  get score() {
    return Math.floor(this.distance / 40);
  }

  get over() {
    return this.phase === "over";
  }

  get speed() {
    return 6.5 + this.frames / 480;
  }

  press(control) {
    if (this.phase === "playing") {
      this.held[control] = true;
    } else if (control === "jump" && this.untilRestart <= 0) {
      this.reset();
      this.phase = "playing";
    }
  }

  release(control) {
    if (control) this.held[control] = false;
  }

  step() {
    if (this.over) this.untilRestart--;
    if (this.phase !== "playing") return;
    this.frames++;
    this.distance += this.speed;
    this.moveDino();
    for (const obstacle of this.obstacles) obstacle.x -= this.speed;
    this.obstacles = this.obstacles.filter((obstacle) => obstacle.x + obstacle.width > 0);
    if (--this.untilObstacle <= 0) this.addObstacles();
    if (this.obstacles.some((obstacle) => this.hits(obstacle))) {
      this.phase = "over";
      this.best = Math.max(this.best, this.score);
      this.untilRestart = RESTART_DELAY;
    }
  }

  moveDino() {
    const { dino, held } = this;
    if (dino.altitude === 0 && held.jump && !held.duck) dino.rise = JUMP_SPEED;
    if (!held.jump && dino.altitude > SHORT_HOP_ALTITUDE) dino.rise = Math.min(dino.rise, SHORT_HOP_SPEED);
    dino.altitude = Math.max(0, dino.altitude + dino.rise);
    dino.rise = dino.altitude === 0 ? 0 : dino.rise - (held.duck ? DIVE_GRAVITY : GRAVITY);
    dino.ducking = held.duck && dino.altitude === 0;
  }

  addObstacles() {
    const isBird = this.frames > BIRDS_FROM && Math.random() < 0.3;
    const kind = isBird ? "bird" : pick(["shrub", "saguaro"]);
    const altitude = isBird ? pick(BIRD_ALTITUDES) : 0;
    const count = isBird ? 1 : Math.floor(between(1, this.speed / 3 + 0.5));
    const [width, height] = SIZES[kind];
    for (let i = 0; i < count; i++) this.obstacles.push({ kind, x: WIDTH + i * width, altitude, width, height });
    // The breather shrinks for ever: full jumps stop fitting first, then short hops, then dives.
    const breather = 46 * Math.exp(-this.frames / 3600);
    this.untilObstacle = (count * width) / this.speed + breather * between(1, 1.8);
  }

  hits({ x, altitude, width, height }) {
    const body = this.dino.ducking ? BODY.ducking : BODY.standing;
    return (
      x + GRAZE < BODY.left + body.width &&
      x + width - GRAZE > BODY.left &&
      altitude + GRAZE < this.dino.altitude + body.height &&
      altitude + height - GRAZE > this.dino.altitude
    );
  }
}
