// How the fox moves. Lengths are in pixels and times in frames; x is its middle, and y its feet, down from the top.

import { TILE } from "./level.js";

export const FOX = { halfWidth: 10, height: 32 };

const RUN_SPEED = 3;
const ACCELERATION = 0.5;
const GRAVITY = 0.38;
const RELEASED_GRAVITY = 0.7;
const JUMP_SPEED = 9.3;
const BOUNCE_SPEED = 6.5;
const MAX_FALL = 10;
// A jump still counts this long after running off an edge.
const LEDGE_GRACE = 6;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Fox {
  x = 3.5 * TILE;
  run = 0;
  fall = 0;
  facing = 1;
  grounded = true;
  grace = LEDGE_GRACE;

  constructor(level) {
    this.level = level;
    this.y = this.groundAt(this.x);
  }

  /** The highest ground under any part of a fox at `x`. */
  groundAt(x) {
    const { ground } = this.level;
    return Math.min(ground[Math.floor((x - FOX.halfWidth) / TILE)], ground[Math.floor((x + FOX.halfWidth) / TILE)]);
  }

  step(direction, jumping) {
    this.moveAcross(direction);
    if (jumping && this.grace > 0) {
      this.fall = -JUMP_SPEED;
      this.grace = 0;
    }
    this.moveDown(this.fall < 0 && !jumping ? RELEASED_GRAVITY : GRAVITY);
  }

  bounce() {
    this.fall = -BOUNCE_SPEED;
  }

  moveAcross(direction) {
    this.facing = direction || this.facing;
    this.run += clamp(direction * RUN_SPEED - this.run, -ACCELERATION, ACCELERATION);
    const x = this.x + this.run;
    if (x < FOX.halfWidth || this.groundAt(x) < this.y) this.run = 0;
    else this.x = x;
  }

  moveDown(gravity) {
    let floor = this.groundAt(this.x);
    // Platforms hold only from above, so a jump passes up through them.
    for (const { x, y, width } of this.level.platforms) {
      if (y >= this.y && this.x + FOX.halfWidth > x && this.x - FOX.halfWidth < x + width) floor = Math.min(floor, y);
    }
    this.fall = Math.min(this.fall + gravity, MAX_FALL);
    this.y = Math.min(this.y + this.fall, floor);
    this.grounded = this.y === floor;
    if (this.grounded) this.fall = 0;
    this.grace = this.grounded ? LEDGE_GRACE : this.grace - 1;
  }
}
