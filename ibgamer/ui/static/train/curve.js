// The learning curve: each candidate's mean with its interval, against the version that it had to beat.
// And the coder's own progress, on tuning seeds.

import { h, put, svg } from "../dom.js";
import { number } from "../format.js";

const [WIDTH, HEIGHT] = [440, 200];
const [LEFT, TOP, BOTTOM] = [48, 10, 178];
const MAX_NUMBERED = 20;

/** Round levels that span the scores, from zero if none is negative. */
function levels(scores) {
  const [low, high] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  const rough = (high - low || 1) / 4;
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/** Where a score is drawn, and the grid lines with their labels. */
function scoreAxis(scores) {
  const ticks = levels(scores);
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const grid = ticks.map((tick) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(tick)}H${WIDTH}` }),
    svg("text", { x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end" }, number(tick)),
  ]);
  return { y, grid };
}

const chart = (label, ...parts) =>
  svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...parts);

export function drawCurve(holder, rounds) {
  const judged = rounds.filter(({ verdict }) => verdict.ci95 && verdict.parent_mean !== null);
  if (!judged.length) return put(holder, h("p", { class: "faint" }, "Each candidate appears here once it has played."));
  const { y, grid } = scoreAxis(judged.flatMap(({ verdict }) => [...verdict.ci95, verdict.parent_mean]));
  const slot = (WIDTH - LEFT) / Math.max(rounds.length, 5);
  const x = (count) => LEFT + slot * (count - 0.5);

  const numbers = rounds
    .filter((round) => round.number % Math.ceil(rounds.length / MAX_NUMBERED) === 0)
    .map((round) => svg("text", { x: x(round.number), y: HEIGHT - 4, "text-anchor": "middle" }, round.number));
  const toBeat = judged.map((round) => `${x(round.number - 0.5)} ${y(round.verdict.parent_mean)}h${slot}`);
  const points = judged.map(({ number: count, verdict: { mean, ci95, version } }) => {
    const [at, low, high] = [x(count), ...ci95.map(y)];
    return svg(
      "g",
      { class: `point ${version ? "kept" : ""}` },
      svg("title", {}, `Candidate ${count}: ${number(mean)}, from ${ci95.map(number).join(" to ")}`),
      svg("path", { d: `M${at - 4} ${low}h8M${at} ${low}V${high}M${at - 4} ${high}h8` }),
      svg("circle", { cx: at, cy: y(mean), r: 4 }),
      version && svg("text", { x: at + 8, y: y(mean) + 4 }, `v${version}`),
    );
  });
  const parent = svg("path", { class: "parent", d: `M${toBeat.join("L")}` });
  put(holder, chart("Mean score of each candidate", grid, numbers, parent, points));
}

/** Each point is the fraction of the budget spent, and the best mean by then. */
export function drawTuningCurve(holder, curve) {
  if (!curve.length) return put(holder, h("p", { class: "faint" }, "It appears here once a policy has played."));
  const { y, grid } = scoreAxis(curve.map(([, mean]) => mean));
  const x = (spent) => LEFT + (WIDTH - LEFT) * Math.min(Math.max(spent, 0), 1);
  const shares = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    svg("text", { x: x(share), y: HEIGHT - 4, "text-anchor": share < 1 ? "middle" : "end" }, `${100 * share}%`),
  );
  const steps = curve.map(([spent, mean], index) => (index ? `H${x(spent)}V${y(mean)}` : `M${x(spent)} ${y(mean)}`));
  const dots = curve.map(([spent, mean]) =>
    svg("circle", { cx: x(spent), cy: y(mean), r: 3 }, svg("title", {}, number(mean))),
  );
  const line = svg("path", { class: "best", d: steps.join("") });
  put(holder, chart("Best mean so far on tuning seeds", grid, shares, line, dots));
}
