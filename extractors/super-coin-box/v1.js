// Says where the coin is from the player, and how far away the nearest enemy at the player's height is.

const SIGHT_PX = 200;

const shows = (name) => (object) => String(object.frame).startsWith(name);

function extract(raw) {
  const player = raw.objects.find(shows("player"));
  const coin = raw.objects.find(shows("coin"));
  if (!player || !coin) return {};

  const enemies = raw.objects.filter(shows("enemy")).filter(({ y }) => Math.abs(y - player.y) < player.h);
  return {
    coin_right_px: Math.round(coin.x - player.x),
    coin_up_px: Math.round(player.y - coin.y),
    enemy_px: Math.round(Math.min(SIGHT_PX, ...enemies.map(({ x }) => Math.abs(x - player.x)))),
  };
}
