// The run on show, which is the live one or an earlier one: its discovery, curve, candidates and best policy.

import { get, isRunning } from "../api.js";
import { $, folded, h, pill, put, setOptions } from "../dom.js";
import { capital, counted, dotted } from "../format.js";
import { store, stored } from "../storage.js";
import { showBest } from "./best.js";
import { drawCurve } from "./curve.js";
import { diffView } from "./diff.js";
import { showDiscovery } from "./discovery.js";

const TONES = { kept: "good", worse: "bad", broken: "bad", inconclusive: "muted" };

let game = null;
let earlier = [];
let live = null;
let listed = { id: null, count: 0 };
let asked = null;

const pickKey = () => `run ${game.id}`;

function candidate({ number: count, repair, why, diff, verdict }) {
  const label = verdict.version ? `Kept as v${verdict.version}` : capital(verdict.outcome);
  const stripped = verdict.stripped.length ? [`The guard stripped ${verdict.stripped.join(", ")}.`] : [];
  return h(
    "li",
    { class: "card" },
    h(
      "div",
      { class: "row" },
      h("b", {}, `Candidate ${count}${repair ? ", a repair" : ""}`),
      pill(label, TONES[verdict.outcome]),
    ),
    why && h("p", {}, why),
    h("p", { class: "muted" }, verdict.reason),
    [...stripped, ...verdict.flags].map((flag) => h("p", { class: "warn small" }, flag)),
    diff && folded("Diff", diffView(diff)),
  );
}

function showRounds(id, rounds) {
  const afresh = id !== listed.id || !id;
  if (afresh) put($("candidates"));
  else if (rounds.length === listed.count) return;
  // Only new ones are added, so that a diff that is being read stays open.
  for (const round of rounds.slice(afresh ? 0 : listed.count)) $("candidates").prepend(candidate(round));
  listed = { id, count: rounds.length };
  drawCurve($("curve"), rounds);
}

/** A run's id starts with when it began, in UTC. */
function label({ id, coder, candidates, kept }) {
  const began = new Date(id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d).*/, "$1-$2-$3T$4:$5Z"));
  const when = isNaN(+began) ? id : began.toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  return dotted(when, coder, `kept ${kept.length} of ${counted(candidates, "candidate")}`);
}

async function show() {
  const own = isRunning(live) || live?.rounds.length || live?.discoveries ? [live] : [];
  const all = [...own, ...earlier.filter((run) => run.id !== live?.run)];
  const run = all.find((each) => each.id === stored(pickKey())) ?? all[0];
  const choices = all.map((each) => [each.id, each === live ? "This run" : label(each)]);
  setOptions($("run"), choices, run?.id);
  $("run").hidden = !run;
  const mine = (asked = {});
  const rounds = run ? (run.rounds ??= await get("train/run", { game: game.id, run: run.id })) : [];
  if (asked !== mine) return;
  showRounds(run?.id, rounds);
  // A task's `run` is its folder, which is a stored run's id.
  showDiscovery(game.id, run?.run ?? run?.id, run?.discoveries ?? 0);
  const best = rounds.findLast((round) => round.verdict.version)?.verdict.version ?? run?.parent;
  showBest(game, best ?? game.active, best ? "Best of this run" : "Active");
}

export const runs = {
  clear() {
    [game, live, earlier, asked] = [null, null, [], null];
    $("run").hidden = true;
    showRounds(null, []);
    showDiscovery(null, null, 0);
    showBest(null);
  },
  /** `view` is the game's latest training task, if it has one. */
  show(described, storedRuns, view) {
    [game, earlier, live] = [described, storedRuns, view];
    return show();
  },
  unpick: () => store(pickKey(), null),
};

$("run").addEventListener("change", ({ target }) => {
  store(pickKey(), target.value);
  show();
});
