// Finds the fox, and says how far ahead the next pit, wall, hazard and high coin will be when an input lands.

// Rows of the sprite sheet.
const FOX_ROW_PX = 0;
const THINGS_ROW_PX = 44;
const GROUND_ROW_PX = 80;
// In their row, the hazards come before the coins.
const FIRST_COIN_COLUMN_PX = 152;
const GROUND_COLUMN_HEIGHT_PX = 160;
const COIN_SIZE_PX = 20;
const JUMP_HEIGHT_PX = 108;
const RUN_PX_PER_MS = 0.18;
const SIGHT_PX = 400;

const isFox = ({ crop }) => crop[1] === FOX_ROW_PX;
const isHazard = ({ crop }) => crop[1] === THINGS_ROW_PX && crop[0] < FIRST_COIN_COLUMN_PX;
const isCoin = ({ crop, h }) => crop[1] === THINGS_ROW_PX && h === COIN_SIZE_PX;
const isGround = ({ crop, w, h }) => crop[1] === GROUND_ROW_PX && h === GROUND_COLUMN_HEIGHT_PX && w < h;

function distanceToFirst(sprites, xPx) {
  const ahead = sprites.filter((sprite) => sprite.x + sprite.w > xPx);
  return Math.min(SIGHT_PX, ...ahead.map((sprite) => sprite.x - xPx));
}

function distanceToPit(ground, xPx) {
  let edgePx = xPx;
  for (const column of ground) if (column.x <= edgePx) edgePx = Math.max(edgePx, column.x + column.w);
  return Math.min(SIGHT_PX, edgePx - xPx);
}

function extract(raw, memory, info) {
  const sprites = raw.draws.filter((draw) => draw.image === "sprites.png");
  const fox = sprites.find(isFox);
  if (!fox) return {};

  const xPx = fox.x + fox.w / 2 + Math.round(RUN_PX_PER_MS * info.lagMs);
  const ground = sprites.filter(isGround).sort((a, b) => a.x - b.x);
  const walls = ground.filter((column) => column.y < fox.y + fox.h);
  const highCoins = sprites.filter(isCoin).filter((coin) => coin.y + coin.h < fox.y && coin.y + coin.h > fox.y - JUMP_HEIGHT_PX);
  return {
    pit_px: distanceToPit(ground, xPx),
    wall_px: distanceToFirst(walls, xPx),
    hazard_px: distanceToFirst(sprites.filter(isHazard), xPx),
    high_coin_px: distanceToFirst(highCoins, xPx),
  };
}
