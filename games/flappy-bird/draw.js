import { BIRD_X, GROUND_Y, PIPE_WIDTH, WIDTH } from "./game.js";

const sprites = document.getElementById("sprites");
const scenery = document.getElementById("scenery");

// Rectangles in sprites.png: x, y, width, height.
const PIPE_HEIGHT = 360;
const UPPER_PIPE = [0, 0, PIPE_WIDTH, PIPE_HEIGHT];
const LOWER_PIPE = [64, 0, PIPE_WIDTH, PIPE_HEIGHT];
const BIRD = [
  [128, 0, 36, 28],
  [168, 0, 36, 28],
  [208, 0, 36, 28],
];
const DIGIT = { x: 128, y: 32, width: 28, height: 36 };
const BANNERS = { title: [128, 72, 320, 130], over: [128, 204, 320, 130] };
const BEST_LABEL = [128, 336, 52, 18];

// Bands of scenery.png. `pace` is a band's share of the pipes' speed.
const BACKDROP = [
  { sourceY: 0, y: 0, height: GROUND_Y, pace: 0 },
  { sourceY: 448, y: 40, height: 180, pace: 0.06 },
  { sourceY: 628, y: 268, height: 180, pace: 0.15 },
  { sourceY: 808, y: 368, height: 80, pace: 0.4 },
];
const GROUND = { sourceY: 888, y: GROUND_Y, height: 64, pace: 1 };

function blit(context, [sourceX, sourceY, width, height], x, y) {
  context.drawImage(sprites, sourceX, sourceY, width, height, Math.round(x), Math.round(y), width, height);
}

function drawLayer(context, { sourceY, y, height, pace }, distance) {
  const x = -Math.floor((distance * pace) % WIDTH);
  context.drawImage(scenery, 0, sourceY, WIDTH, height, x, y, WIDTH, height);
  if (x < 0) context.drawImage(scenery, 0, sourceY, WIDTH, height, x + WIDTH, y, WIDTH, height);
}

function drawBird(context, { bird, frames }) {
  const sprite = BIRD[Math.floor(frames / 5) % BIRD.length];
  context.save();
  context.translate(BIRD_X, bird.y);
  context.rotate(bird.fall * (bird.fall < 0 ? 0.06 : 0.11));
  blit(context, sprite, -sprite[2] / 2, -sprite[3] / 2);
  context.restore();
}

function drawNumber(context, number, y) {
  const digits = [...String(number)];
  const left = (WIDTH - digits.length * DIGIT.width) / 2;
  digits.forEach((digit, i) => {
    blit(context, [DIGIT.x + digit * DIGIT.width, DIGIT.y, DIGIT.width, DIGIT.height], left + i * DIGIT.width, y);
  });
}

export function draw(context, game) {
  context.clearRect(0, 0, WIDTH, context.canvas.height);
  for (const layer of BACKDROP) drawLayer(context, layer, game.distance);
  for (const { x, y, gap } of game.pipes) {
    blit(context, UPPER_PIPE, x, y - gap / 2 - PIPE_HEIGHT);
    blit(context, LOWER_PIPE, x, y + gap / 2);
  }
  drawLayer(context, GROUND, game.distance);
  drawBird(context, game);
  if (game.phase !== "title") drawNumber(context, game.score, 24);
  if (game.phase in BANNERS) blit(context, BANNERS[game.phase], 32, 80);
  if (game.over) {
    blit(context, BEST_LABEL, (WIDTH - BEST_LABEL[2]) / 2, 224);
    drawNumber(context, game.best, 246);
  }
}
