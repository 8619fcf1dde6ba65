// The rules of the game. Lengths are in pixels, times in frames, and y counts down from the top.

export const WIDTH = 384;
export const GROUND_Y = 448;
export const BIRD_X = 96;
export const PIPE_WIDTH = 60;

const GRAVITY = 0.4;
const FLAP_SPEED = 6.4;
const MAX_FALL = 9;
const BIRD_RADIUS = 11;
const RESTART_DELAY = 40;
const MAX_GAP_SHIFT = 105;
const GAP_CENTRES = { top: 125, bottom: GROUND_Y - 125 };
const DRIFT_FROM = 20 * 60;
const DRIFT_PERIOD = 170;

const between = (low, high) => low + Math.random() * (high - low);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Game {
  phase = "title";
  best = 0;

  constructor() {
    this.reset();
  }

  reset() {
    this.frames = 0;
    this.distance = 0;
    this.score = 0;
    this.bird = { y: 240, fall: 0 };
    this.pipes = [];
    this.untilPipe = 0;
    this.untilRestart = 0;
  }

  get over() {
    return this.phase === "over";
  }

  get speed() {
    return 2.6 + this.frames / 2700;
  }

  press() {
    if (this.untilRestart > 0) return;
    if (this.phase !== "playing") this.reset();
    this.phase = "playing";
    this.bird.fall = -FLAP_SPEED;
  }

  step() {
    if (this.phase === "title") return;
    this.moveBird();
    if (this.over) {
      this.untilRestart--;
      return;
    }
    this.frames++;
    this.distance += this.speed;
    if (--this.untilPipe <= 0) this.addPipe();
    for (const pipe of this.pipes) this.movePipe(pipe);
    this.pipes = this.pipes.filter((pipe) => pipe.x + PIPE_WIDTH > 0);
    if (this.bird.y >= GROUND_Y - BIRD_RADIUS || this.pipes.some((pipe) => this.hits(pipe))) {
      this.phase = "over";
      this.best = Math.max(this.best, this.score);
      this.untilRestart = RESTART_DELAY;
    }
  }

  moveBird() {
    const { bird } = this;
    bird.fall = Math.min(bird.fall + GRAVITY, MAX_FALL);
    bird.y = clamp(bird.y + bird.fall, BIRD_RADIUS, GROUND_Y - BIRD_RADIUS);
  }

  movePipe(pipe) {
    pipe.x -= this.speed;
    pipe.y = pipe.restY + pipe.drift * Math.sin(2 * Math.PI * (pipe.cycle + this.frames / DRIFT_PERIOD));
    if (!pipe.passed && pipe.x + PIPE_WIDTH < BIRD_X - BIRD_RADIUS) {
      pipe.passed = true;
      this.score++;
    }
  }

  addPipe() {
    const previousY = this.pipes.at(-1)?.restY ?? GROUND_Y / 2;
    const restY = between(
      Math.max(GAP_CENTRES.top, previousY - MAX_GAP_SHIFT),
      Math.min(GAP_CENTRES.bottom, previousY + MAX_GAP_SHIFT),
    );
    const gap = 44 + 92 * Math.exp(-this.frames / 6000);
    const drift = Math.random() * 4 * Math.sqrt(Math.max(0, this.frames - DRIFT_FROM) / 90);
    this.pipes.push({ x: WIDTH, y: restY, restY, gap, drift, cycle: Math.random(), passed: false });
    this.untilPipe = 230 / this.speed;
  }

  hits({ x, y, gap }) {
    const across = BIRD_X - clamp(BIRD_X, x, x + PIPE_WIDTH);
    const toLip = Math.max(0, gap / 2 - Math.abs(this.bird.y - y));
    return across * across + toLip * toLip < BIRD_RADIUS * BIRD_RADIUS;
  }
}
