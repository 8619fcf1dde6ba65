// What an extractor gets from `helpers(1)`. Saved policies call it, so once released, this folder's results never change.

import { angleTo, crossing, nearest, openSpot } from "./aiming.js";
import { gridMoves } from "./grid.js";
import { lookAhead } from "./lookahead.js";
import { objectsIn } from "./objects.js";
import { cameraOf, screenSize, watch } from "./scene.js";
import { track } from "./tracking.js";

export const helpers = {
  angleTo,
  cameraOf,
  crossing,
  gridMoves,
  lookAhead,
  nearest,
  objectsIn,
  openSpot,
  screenSize,
  track,
  watch,
};
