// What an extractor gets from `helpers(1)`. Saved policies call it, so once released, this folder's results never change.

import { angleTo, crossing, nearest, openSpot } from "./aiming.js";
import { distancesAfter } from "./distances.js";
import { gridMoves } from "./grid.js";
import { lookAhead } from "./lookahead.js";
import { objectsIn } from "./objects.js";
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
  gridMoves: warmed(gridMoves),
  lookAhead: warmed(lookAhead),
  nearest,
  objectsIn,
  openSpot,
  screenSize,
  track,
  watch: warmed(watch),
};
