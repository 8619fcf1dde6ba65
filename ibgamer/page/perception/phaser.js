// The `phaser` perception: the display list of a Phaser 2, 3 or 4 game.

import { idOf, makeLists, seeEngine, watchFor } from "./finding.js";
import { seePhaser2 } from "./phaser2.js";
import { seePhaser3 } from "./phaser3.js";
import { makeScene } from "./scene.js";

const isRunning = (game) => game.isBooted && game.canvas?.isConnected && (game.scene?.scenes || game.world?.scale);

function see(game) {
  if (!game) return { ...makeScene(), scenes: [], camera: { x: 0, y: 0, zoom: 1 }, tilemaps: [] };
  return game.scene?.scenes ? seePhaser3(game) : seePhaser2(game);
}

export function phaser(config, getWindow) {
  const gamesIn = makeLists();
  return {
    install(win) {
      watchFor(win, "isBooted", (object) => "renderer" in object && gamesIn(win).unshift(object));
      watchFor(win, "worldAlpha", idOf); // Phaser 2's display objects
      watchFor(win, "ignoreDestroy", idOf); // Phaser 3's and 4's
    },
    see: seeEngine("Phaser", () => gamesIn(getWindow()).find(isRunning), see),
  };
}
