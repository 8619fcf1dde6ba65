import { DINO_X, WIDTH } from "./game.js";

const GROUND_Y = 252;
const sprites = document.getElementById("sprites");
const scenery = document.getElementById("scenery");

// Rectangles in sprites.png: x, y, width, height.
const SPRITES = {
  stand: [[0, 0, 52, 52]],
  run: [
    [56, 0, 52, 52],
    [112, 0, 52, 52],
  ],
  crashed: [[168, 0, 52, 52]],
  duck: [
    [224, 0, 64, 30],
    [292, 0, 64, 30],
  ],
  shrub: [[0, 60, 24, 36]],
  saguaro: [[28, 60, 30, 54]],
  bird: [
    [64, 60, 48, 32],
    [116, 60, 48, 32],
  ],
};
const DIGIT = { y: 120, width: 14, height: 18 };
const BEST_LABEL = [140, 120, 52, 18];
const BANNERS = { title: [0, 140, 400, 110], over: [0, 250, 400, 110] };

// Bands of scenery.png, far to near. `pace` is a band's share of the ground's speed.
const LAYERS = [
  { sourceY: 0, y: 0, height: 252, pace: 0 },
  { sourceY: 252, y: 30, height: 80, pace: 0.03 },
  { sourceY: 332, y: 142, height: 110, pace: 0.08 },
  { sourceY: 442, y: 202, height: 50, pace: 0.3 },
  { sourceY: 492, y: 248, height: 52, pace: 1 },
];

function blit(context, [sourceX, sourceY, width, height], x, y) {
  context.drawImage(sprites, sourceX, sourceY, width, height, Math.round(x), Math.round(y), width, height);
}

function drawLayer(context, { sourceY, y, height, pace }, distance) {
  const x = -Math.floor((distance * pace) % WIDTH);
  context.drawImage(scenery, 0, sourceY, WIDTH, height, x, y, WIDTH, height);
  if (x < 0) context.drawImage(scenery, 0, sourceY, WIDTH, height, x + WIDTH, y, WIDTH, height);
}

function drawActor(context, name, x, altitude, beat) {
  const sprite = SPRITES[name][beat % SPRITES[name].length];
  blit(context, sprite, x, GROUND_Y - altitude - sprite[3]);
}

function drawNumber(context, number, x, y) {
  [...String(number).padStart(4, "0")].forEach((digit, i) => {
    blit(context, [digit * DIGIT.width, DIGIT.y, DIGIT.width, DIGIT.height], x + i * DIGIT.width, y);
  });
}

function pose({ phase, dino }) {
  if (phase === "over") return "crashed";
  if (phase === "title" || dino.altitude > 0) return "stand";
  return dino.ducking ? "duck" : "run";
}

export function draw(context, game) {
  context.clearRect(0, 0, WIDTH, context.canvas.height);
  for (const layer of LAYERS) drawLayer(context, layer, game.distance);
  for (const { kind, x, altitude } of game.obstacles)
    drawActor(context, kind, x, altitude, Math.floor(game.frames / 10));
  drawActor(context, pose(game), DINO_X, game.dino.altitude, Math.floor(game.frames / 5));
  drawNumber(context, game.score, WIDTH - 84, 14);
  if (game.best > 0) {
    blit(context, BEST_LABEL, 20, 14);
    drawNumber(context, game.best, 80, 14);
  }
  if (game.phase in BANNERS) blit(context, BANNERS[game.phase], 200, 44);
}
