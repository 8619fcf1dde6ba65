// The rules of the game. Lengths are in pixels, times in frames, and y counts down from the top.

import { FOX, Fox } from "./fox.js";
import { makeLevel, TILE } from "./level.js";

export const WIDTH = 640;
export const HEIGHT = 384;

const COIN_REACH = { across: 20, up: 28 };
const BEETLE = { halfWidth: 12, height: 20 };
const THISTLE = { halfWidth: 6, height: 22 };
const POINTS = { tile: 10, coin: 20, stomp: 100, flag: 1000, spareSecond: 20 };
const PAR_SECONDS = 90;
const FLAT_FRAMES = 24;
const RESTART_DELAY = 40;

export class Game {
  phase = "title";
  best = 0;
  held = new Set();

  constructor() {
    this.reset();
  }

  reset() {
    this.level = makeLevel();
    this.fox = new Fox(this.level);
    this.startX = this.fox.x;
    this.frames = 0;
    this.distance = 0;
    this.coins = 0;
    this.stomps = 0;
    this.pitsCrossed = 0;
    this.jumpTapped = false;
    this.untilRestart = 0;
  }

  get over() {
    return this.phase === "over";
  }

  get won() {
    return this.phase === "won";
  }

  get seconds() {
    return this.frames / 60;
  }

  get score() {
    const bonus = this.won ? POINTS.flag + POINTS.spareSecond * Math.max(0, PAR_SECONDS - this.seconds) : 0;
    const tiles = Math.floor(this.distance / TILE);
    return tiles * POINTS.tile + this.coins * POINTS.coin + this.stomps * POINTS.stomp + Math.round(bonus);
  }

  press(control) {
    if (control === "jump" && this.phase !== "playing") return this.begin();
    this.held.add(control);
    // A key can go down and up between two steps.
    if (control === "jump") this.jumpTapped = true;
  }

  release(control) {
    this.held.delete(control);
  }

  begin() {
    if (this.untilRestart > 0) return;
    if (this.phase !== "title") this.reset();
    this.phase = "playing";
  }

  finish(phase) {
    this.phase = phase;
    this.best = Math.max(this.best, this.score);
    this.untilRestart = RESTART_DELAY;
  }

  step() {
    const { fox, level, held } = this;
    if (this.phase !== "playing") {
      this.untilRestart--;
      if (this.won) fox.step(0, false);
      return;
    }
    this.frames++;
    fox.step(held.has("right") - held.has("left"), held.has("jump") || this.jumpTapped);
    this.jumpTapped = false;
    this.distance = Math.max(this.distance, fox.x - this.startX);
    if (fox.grounded && fox.x + FOX.halfWidth >= level.pitEnds[this.pitsCrossed]) this.pitsCrossed++;
    this.collectCoins();
    for (const beetle of level.beetles) this.moveBeetle(beetle);
    level.beetles = level.beetles.filter((beetle) => beetle.flatFor < FLAT_FRAMES);
    const beetle = level.beetles.find((beetle) => !beetle.flatFor && this.touches(beetle, BEETLE));
    const stomped = beetle && fox.fall > 0;
    if (stomped) this.stomp(beetle);
    const pricked = level.thistles.some((thistle) => this.touches(thistle, THISTLE));
    if ((beetle && !stomped) || pricked || fox.y - FOX.height > HEIGHT) this.finish("over");
    else if (fox.x >= level.flag.x) this.finish("won");
  }

  collectCoins() {
    const { fox, level } = this;
    const index = level.coins.findIndex(
      ({ x, y }) => Math.abs(x - fox.x) < COIN_REACH.across && Math.abs(y - fox.y + FOX.height / 2) < COIN_REACH.up,
    );
    if (index < 0) return;
    level.coins.splice(index, 1);
    this.coins++;
  }

  moveBeetle(beetle) {
    if (beetle.flatFor) {
      beetle.flatFor++;
      return;
    }
    if (beetle.x <= beetle.left) beetle.facing = 1;
    if (beetle.x >= beetle.right) beetle.facing = -1;
    beetle.x += beetle.facing * beetle.speed;
  }

  stomp(beetle) {
    beetle.flatFor = 1;
    this.stomps++;
    this.fox.bounce();
  }

  touches({ x, y }, { halfWidth, height }) {
    const { fox } = this;
    return Math.abs(fox.x - x) < FOX.halfWidth + halfWidth && fox.y > y - height && fox.y - FOX.height < y;
  }
}
