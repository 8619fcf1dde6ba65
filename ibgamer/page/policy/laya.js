// Runs a Laya model, which comes as the plain data of engines/laya/page_model.py. A test holds it to ONNX Runtime.

import { encode } from "./encoding.js";

// Taken now, before the game's own scripts can replace them.
const { exp, floor, fround, max, min } = Math;
const { isFinite: isNumber } = Number;
const Doubles = Float64Array;

// As in engines/laya/engine.py.
const POINT_STEPS = 1e6;
const ROUND_UP = 0.501;

/** `sum` is [constant, column, weight, column, weight, ...]. */
function weightedSum(sum, row) {
  let total = 0;
  for (let at = 1; at < sum.length; at += 2) total += row[sum[at]] * sum[at + 1];
  return total + sum[0];
}

/** Adds the votes of the leaf that `sums` lead to. A split is [sum, level, below, above], and a leaf is [votes]. */
function addVotes(tree, sums, totals) {
  let node = tree[0];
  while (node.length > 1) node = tree[sums[node[0]] <= node[1] ? node[2] : node[3]];
  const votes = node[0];
  for (let at = 0; at < votes.length; at += 2) totals[votes[at]] += votes[at + 1];
}

/** In place. ONNX Runtime adds votes as doubles but does this step in float32, which decides what is a tie. */
function softmax(totals) {
  let highest = -Infinity;
  let sum = 0;
  for (let at = 0; at < totals.length; at++) highest = max(highest, fround(totals[at]));
  for (let at = 0; at < totals.length; at++) {
    totals[at] = fround(exp(fround(fround(totals[at]) - highest)));
    sum = fround(sum + totals[at]);
  }
  for (let at = 0; at < totals.length; at++) totals[at] = fround(totals[at] / sum);
}

const coordinate = (value) => floor(min(max(value, 0), 1) * POINT_STEPS + ROUND_UP) / POINT_STEPS;

/** Gives `(state) => [null, action, x | null, y | null, probabilities]`. The first class wins a tie. */
export function makeLaya({ features, terms, floors, sums, trees, actions, aims }) {
  const row = new Doubles(features.length);
  const bent = new Doubles(terms.length);
  const summed = new Doubles(sums.length);
  // A class for each action as it is, and then one for each aim.
  const classes = new Doubles(actions + aims.length);

  return (state) => {
    encode(features, state, row);
    for (let at = 0; at < terms.length; at++) bent[at] = max(weightedSum(terms[at], row), floors[at] ?? -Infinity);
    for (let at = 0; at < sums.length; at++) summed[at] = weightedSum(sums[at], bent);
    for (let at = 0; at < classes.length; at++) classes[at] = 0;
    for (let at = 0; at < trees.length; at++) addVotes(trees[at], summed, classes);
    softmax(classes);

    const probabilities = [];
    let best = 0;
    for (let at = 0; at < classes.length; at++) {
      if (classes[at] > classes[best]) best = at;
      if (at < actions) probabilities[at] = classes[at];
      else probabilities[aims[at - actions].action] += classes[at];
    }
    if (best < actions) return [null, best, null, null, probabilities];
    const aim = aims[best - actions];
    const x = weightedSum(aim.x, row);
    const y = weightedSum(aim.y, row);
    if (!isNumber(x) || !isNumber(y)) return [null, aim.action, null, null, probabilities];
    return [null, aim.action, coordinate(x), coordinate(y), probabilities];
  };
}
