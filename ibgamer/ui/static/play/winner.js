// Who won, once both sides have ended.

import { $, setText } from "../dom.js";
import { number } from "../format.js";
import { laneNames } from "./episode.js";

/** Gives the index of the side that scored more, or -1. */
export function showWinner(view) {
  const scores = (view?.frames ?? []).map((frame) => frame.result?.score);
  $("winner").hidden = scores.length < 2 || scores.includes(undefined);
  if ($("winner").hidden) return -1;
  const [high, low] = scores.toSorted((one, other) => other - one);
  const winner = high === low ? -1 : scores.indexOf(high);
  const [won, lost] = number(high) === number(low) ? [high, low] : [number(high), number(low)];
  const result = winner < 0 ? `A draw at ${number(high)}` : `${laneNames(view.lanes)[winner]} won, ${won} to ${lost}`;
  setText($("winner"), `${result}, on this one seed.`);
  return winner;
}
