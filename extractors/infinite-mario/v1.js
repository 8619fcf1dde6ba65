// Says how far ahead of Mario the next wall, pit and enemy will be when an input lands.

const TILE_PX = 16;
const STEP_MS = 33;
const SIGHT_PX = 160;
const ENEMY_BAND_PX = 40;
const HARMLESS = ["mushroom", "fire_flower"];

const isSolid = (tile) => tile === "#" || tile === "?";

function distanceToColumn(raw, xPx, matches) {
  for (let column = Math.floor(raw.mario.x / TILE_PX) - raw.column; column < raw.tiles[0].length; column++) {
    if (matches(raw.tiles.map((row) => row[column]))) return (raw.column + column) * TILE_PX - xPx;
  }
  return SIGHT_PX;
}

function extract(raw, memory, info) {
  const { mario } = raw;
  const xPx = mario.x + (mario.vx * info.lagMs) / STEP_MS;
  const feetRow = Math.floor(mario.y / TILE_PX);
  const enemies = raw.sprites.filter(
    ({ kind, x, y }) => !HARMLESS.includes(kind) && x > mario.x && Math.abs(y - mario.y) < ENEMY_BAND_PX,
  );
  const keys = info.pending.at(-1)?.action ?? info.action;
  return {
    on_ground: mario.onGround,
    rising: mario.vy < 0,
    jump_held: keys.includes("jump"),
    wall_px: distanceToColumn(raw, xPx, (tiles) => isSolid(tiles[feetRow])),
    pit_px: distanceToColumn(raw, xPx, (tiles) => !tiles.slice(feetRow).some(isSolid)),
    enemy_px: Math.min(SIGHT_PX, ...enemies.map(({ x }) => x - xPx)),
  };
}
