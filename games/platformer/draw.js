import { clamp } from "./fox.js";
import { HEIGHT, WIDTH } from "./game.js";
import { TILE } from "./level.js";

const FOX_SCREEN_X = 208;
const sprites = document.getElementById("sprites");
const scenery = document.getElementById("scenery");

/** Rectangles side by side in sprites.png, each as x, y, width, height. */
const strip = (count, x, y, width, height) =>
  Array.from({ length: count }, (_, i) => [x + i * (width + 4), y, width, height]);

const SPRITES = {
  stand: strip(1, 0, 0, 44, 40),
  run: strip(4, 48, 0, 44, 40),
  leap: strip(1, 240, 0, 44, 40),
  hurt: strip(1, 288, 0, 44, 40),
  beetle: strip(2, 0, 44, 36, 24),
  flatBeetle: strip(1, 80, 44, 36, 24),
  thistle: strip(1, 120, 44, 28, 32),
  coin: strip(4, 152, 44, 20, 20),
  flag: strip(2, 112, 80, 92, 128),
};
// Left end, middle and right end.
const GROUND = strip(3, 0, 80, TILE, 160);
const PLATFORM = strip(3, 252, 44, TILE, 16);
const DIGIT = { y: 244, width: 14, height: 18 };
const LABELS = { coins: [140, 244, 64, 18], time: [208, 244, 52, 18], best: [264, 244, 52, 18] };
const BANNERS = { title: [0, 266, 400, 110], over: [0, 376, 400, 110], won: [0, 486, 400, 110] };

// Bands of scenery.png, far to near. `pace` is a band's share of the ground's speed.
const LAYERS = [
  { sourceY: 0, y: 0, height: HEIGHT, pace: 0 },
  { sourceY: 384, y: 36, height: 100, pace: 0.05 },
  { sourceY: 484, y: 124, height: 180, pace: 0.12 },
  { sourceY: 664, y: 224, height: 160, pace: 0.3 },
];

function blit(context, [sourceX, sourceY, width, height], x, y) {
  context.drawImage(sprites, sourceX, sourceY, width, height, Math.round(x), Math.round(y), width, height);
}

function drawLayer(context, { sourceY, y, height, pace }, scroll) {
  const x = -Math.floor((scroll * pace) % WIDTH);
  context.drawImage(scenery, 0, sourceY, WIDTH, height, x, y, WIDTH, height);
  if (x < 0) context.drawImage(scenery, 0, sourceY, WIDTH, height, x + WIDTH, y, WIDTH, height);
}

/** Draws a sprite that stands on x and y, if it is in view. Sprites face right in the sheet. */
function drawActor(context, name, { x, y, facing }, scroll, beat = 0) {
  const sprite = SPRITES[name][Math.floor(beat) % SPRITES[name].length];
  const [, , width, height] = sprite;
  const left = Math.round(x) - scroll - width / 2;
  if (left <= -width || left >= WIDTH) return;
  if (facing !== -1) return blit(context, sprite, left, y - height);
  context.scale(-1, 1);
  blit(context, sprite, -left - width, y - height);
  context.resetTransform();
}

function piece([left, middle, right], isLeftEnd, isRightEnd) {
  if (isLeftEnd) return left;
  return isRightEnd ? right : middle;
}

function drawTerrain(context, { ground, platforms }, scroll) {
  for (let column = Math.floor(scroll / TILE); column * TILE < scroll + WIDTH; column++) {
    const y = ground[column];
    if (y < HEIGHT)
      blit(context, piece(GROUND, ground[column - 1] > y, ground[column + 1] > y), column * TILE - scroll, y);
  }
  for (const { x, y, width } of platforms) {
    for (let along = 0; along < width; along += TILE) {
      const left = x + along - scroll;
      if (left > -TILE && left < WIDTH) blit(context, piece(PLATFORM, along === 0, along + TILE === width), left, y);
    }
  }
}

function drawNumber(context, number, places, x) {
  [...String(number).padStart(places, "0")].forEach((digit, i) => {
    blit(context, [digit * DIGIT.width, DIGIT.y, DIGIT.width, DIGIT.height], x + i * DIGIT.width, 12);
  });
}

function drawCounter(context, name, number, x) {
  blit(context, LABELS[name], x, 12);
  drawNumber(context, number, 2, x + LABELS[name][2] + 6);
}

function pose({ over, fox }) {
  if (over) return "hurt";
  if (!fox.grounded) return "leap";
  return fox.run ? "run" : "stand";
}

export function draw(context, game) {
  const { level, fox, frames } = game;
  const scroll = clamp(Math.round(fox.x) - FOX_SCREEN_X, 0, level.ground.length * TILE - WIDTH);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  for (const layer of LAYERS) drawLayer(context, layer, scroll);
  drawTerrain(context, level, scroll);
  drawActor(context, "flag", level.flag, scroll, frames / 14);
  for (const thistle of level.thistles) drawActor(context, "thistle", thistle, scroll);
  for (const { x, y } of level.coins) drawActor(context, "coin", { x, y: y + 10 }, scroll, frames / 8);
  for (const beetle of level.beetles)
    drawActor(context, beetle.flatFor ? "flatBeetle" : "beetle", beetle, scroll, frames / 9);
  drawActor(context, pose(game), fox, scroll, frames / 5);
  drawCounter(context, "coins", game.coins, 16);
  drawCounter(context, "time", Math.floor(game.seconds), 148);
  if (game.best > 0) drawCounter(context, "best", game.best, 400);
  drawNumber(context, game.score, 4, WIDTH - 72);
  if (game.phase in BANNERS) blit(context, BANNERS[game.phase], 120, 56);
}
