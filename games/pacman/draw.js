import { CELLS, COLUMNS, TILE, columnOf, rowOf } from "./maze.js";

const HUD_HEIGHT = 32;
const WIDTH = COLUMNS * TILE;
const MAZE_HEIGHT = (CELLS.length / COLUMNS) * TILE;
const COLOURS = { floor: "#0b0a1f", wall: "#2a2178", rim: "#6f5cf0", door: "#8a8fa8", pellet: "#ffd9b0" };
const FRIGHT_WARNING = 90;

// sprites.png starts with a grid of tiles. The player and the ghosts have a column for each direction.
const sprites = document.getElementById("sprites");
const ROWS = { player: 0, ghosts: 3, eaten: 7, other: 8 };
const OTHER = { frightened: 0, recovering: 1, pill: 2, caught: 3 };
const MOUTH = [0, 1, 2, 1];
const DIGIT = { x: 64, y: 0, width: 12, height: 14 };
const LABELS = { score: [64, 16, 60, 14], level: [64, 32, 60, 14] };
const BANNERS = { title: [0, 144, 272, 112], over: [0, 256, 272, 112] };

// The walls and the food are painted once a level, and each bite is painted out.
const board = Object.assign(document.createElement("canvas"), { width: WIDTH, height: MAZE_HEIGHT });
const boardContext = board.getContext("2d");
let painted = { food: null, cells: new Set() };

function blit(context, [sourceX, sourceY, width, height], x, y) {
  context.drawImage(sprites, sourceX, sourceY, width, height, Math.round(x), Math.round(y), width, height);
}

const tile = (column, row) => [column * TILE, row * TILE, TILE, TILE];

function fillCell(colour, cell, x, y, width, height) {
  boardContext.fillStyle = colour;
  boardContext.fillRect(columnOf(cell) * TILE + x, rowOf(cell) * TILE + y, width, height);
}

/** Paints every wall, `inset` pixels back from the corridors. */
function paintWalls(colour, inset) {
  const size = TILE - 2 * inset;
  boardContext.fillStyle = colour;
  boardContext.beginPath();
  CELLS.forEach((mark, cell) => {
    if (mark !== "#") return;
    const right = columnOf(cell) < COLUMNS - 1 && CELLS[cell + 1] === "#";
    const below = CELLS[cell + COLUMNS] === "#";
    const block = right && below && CELLS[cell + COLUMNS + 1] === "#";
    const [x, y] = [columnOf(cell) * TILE + inset, rowOf(cell) * TILE + inset];
    boardContext.rect(x, y, size + (right ? TILE : 0), size + (block ? TILE : 0));
    if (below) boardContext.rect(x, y, size, size + TILE);
  });
  boardContext.fill();
}

function paintBoard(food) {
  boardContext.fillStyle = COLOURS.floor;
  boardContext.fillRect(0, 0, WIDTH, MAZE_HEIGHT);
  paintWalls(COLOURS.rim, 2);
  paintWalls(COLOURS.wall, 4);
  fillCell(COLOURS.door, CELLS.indexOf("-"), -2, 6, TILE + 4, 4);
  for (const [cell, mark] of food) {
    if (mark === ".") fillCell(COLOURS.pellet, cell, 6, 6, 4, 4);
    else blit(boardContext, tile(OTHER.pill, ROWS.other), columnOf(cell) * TILE, rowOf(cell) * TILE);
  }
  painted = { food, cells: new Set(food.keys()) };
}

function updateBoard(food) {
  if (painted.food !== food) paintBoard(food);
  if (painted.cells.size === food.size) return;
  for (const cell of painted.cells) {
    if (food.has(cell)) continue;
    fillCell(COLOURS.floor, cell, 0, 0, TILE, TILE);
    painted.cells.delete(cell);
  }
}

function drawWalker(context, sprite, { x, y }) {
  const [left, top] = [x - TILE / 2, HUD_HEIGHT + y - TILE / 2];
  blit(context, sprite, left, top);
  // In the tunnel, what leaves by one edge shows at the other.
  if (left < 0 || left > WIDTH - TILE) blit(context, sprite, left - Math.sign(left) * WIDTH, top);
}

function ghostSprite(ghost, index, fright) {
  if (ghost.mode === "eaten") return tile(ghost.direction, ROWS.eaten);
  if (ghost.frightened) return tile(fright < FRIGHT_WARNING ? OTHER.recovering : OTHER.frightened, ROWS.other);
  return tile(ghost.direction, ROWS.ghosts + index);
}

function playerSprite({ over, player, frames }) {
  if (over) return tile(OTHER.caught, ROWS.other);
  return tile(player.direction, ROWS.player + MOUTH[Math.floor(frames / 3) % MOUTH.length]);
}

function drawCounter(context, label, number, x) {
  blit(context, label, x, 10);
  [...String(number)].forEach((digit, i) => {
    blit(context, [DIGIT.x + digit * DIGIT.width, DIGIT.y, DIGIT.width, DIGIT.height], x + 68 + i * DIGIT.width, 10);
  });
}

export function draw(context, game) {
  updateBoard(game.food);
  context.fillStyle = COLOURS.floor;
  context.fillRect(0, 0, WIDTH, HUD_HEIGHT + MAZE_HEIGHT);
  context.drawImage(board, 0, HUD_HEIGHT);
  game.ghosts.forEach((ghost, index) => drawWalker(context, ghostSprite(ghost, index, game.fright), ghost));
  drawWalker(context, playerSprite(game), game.player);
  drawCounter(context, LABELS.score, game.score, 8);
  drawCounter(context, LABELS.level, game.level, WIDTH - 100);
  if (game.phase in BANNERS) blit(context, BANNERS[game.phase], 32, 136);
}
