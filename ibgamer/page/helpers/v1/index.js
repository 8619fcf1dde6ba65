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

const WARM_UP_CALLS = 30;

/** JavaScript is slow until it has run for a while. That time is spent in the first decision, with the compiling. */
function warmed(helper) {
  let calls = WARM_UP_CALLS;
  return (input, memory, ...rest) => {
    for (const scratch = {}; calls > 0 && helper(input, scratch, ...rest);) calls--;
    return helper(input, memory, ...rest);
  };
}

export const helpers = {
  angleTo,
  cameraOf,
  crossing,
  distancesAfter: warmed(distancesAfter),
  dropsIn: warmed(dropsIn),
  gridMoves: warmed(gridMoves),
  groupsOn,
  lookAhead: warmed(lookAhead),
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
  watch: warmed(watch),
};
