// What an extractor gets from `helpers(1)`. Saved policies call it, so once released, this folder's results never change.

import { angleTo, crossing, meeting, nearest, openSpot } from "./aiming.js";
import { groupsOn, slidesOn, swapsOn } from "./boards.js";
import { distancesAfter } from "./distances.js";
import { dropsIn } from "./drops.js";
import { gridMoves } from "./grid.js";
import { lookAhead } from "./lookahead.js";
import { objectsIn } from "./objects.js";
import { sinceAction, stillFor } from "./pace.js";
import { cameraOf, screenSize, watch } from "./scene.js";
import { track } from "./tracking.js";
import { variedRaw, variedScene, warmed } from "./warming.js";

export const helpers = {
  angleTo,
  cameraOf,
  crossing,
  distancesAfter: warmed(distancesAfter),
  dropsIn: warmed(dropsIn),
  gridMoves: warmed(gridMoves, variedScene),
  groupsOn,
  lookAhead: warmed(lookAhead, variedScene),
  meeting,
  nearest,
  objectsIn,
  openSpot,
  screenSize,
  sinceAction,
  slidesOn,
  stillFor,
  swapsOn,
  track,
  watch: warmed(watch, variedRaw),
};
