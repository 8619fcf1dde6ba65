// The training page: starting a run, its progress, and its candidates.

import { taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, folded, h, onSubmit, pill, put, setText, setOptions } from "../dom.js";
import { library } from "../library.js";
import { capital, counted, minutesAndSeconds, number } from "../format.js";
import { drawCurve } from "./curve.js";
import { diffView } from "./diff.js";
import { versions } from "./versions.js";

const TONES = { kept: "good", worse: "bad", broken: "bad", inconclusive: "muted" };
const HINTS = {
  search: "search only tunes the numbers of the active version. It needs no key, and reads no note.",
  anthropic: "Calls Anthropic with the server's ANTHROPIC_API_KEY, for at most 500,000 tokens.",
  openai: "Calls OpenAI, or the server at OPENAI_BASE_URL, for at most 500,000 tokens.",
  claude: "Runs the claude program under your own login.",
  codex: "Runs the codex program under your own login.",
  command: "Runs the program in your settings.",
};

const UNTRAINED = "There is no policy for search to tune yet. Choose a language model as the coder.";

const fields = $("coder").elements;
let gameId = null;
let view = null;
let saved = null;
let hasPolicy = true;
let listed = 0;
let updatedAt = 0;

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

function showRounds(rounds, afresh) {
  if (afresh) put($("candidates"));
  else if (rounds.length === listed) return;
  // Only new ones are added, so that a diff that is being read stays open.
  for (const round of rounds.slice(afresh ? 0 : listed)) $("candidates").prepend(candidate(round));
  listed = rounds.length;
  drawCurve($("curve"), rounds);
}

function outcome({ status, error, trained }) {
  if (status === "failed") return error;
  if (!trained) return status === "stopped" ? "Stopped." : "";
  const { ended, kept, active, before, after, seeds, remarks } = trained;
  const gain = `Mean on ${counted(seeds, "unseen seed")}: ${number(before)} before, ${number(after)} after.`;
  const next = "Nothing was kept. Try more time, a note, or another coder.";
  const result = kept.length ? seeds > 0 && gain : !trained.interrupted && next;
  return [ended, active && `v${active} is active.`, result, ...remarks].filter(Boolean).join(" ");
}

function showClock() {
  const running = isRunning(view);
  $("train-bar").hidden = !running;
  if (!running) return setText($("time-left"), "–");
  if (!view.minutes) {
    const left = Math.max(0, view.iterations - view.rounds.filter((round) => !round.repair).length);
    setText($("time-left"), counted(left, "candidate"));
    return $("train-bar").removeAttribute("value");
  }
  const left = Math.max(0, (view.seconds_left ?? view.minutes * 60) - (Date.now() - updatedAt) / 1000);
  setText($("time-left"), minutesAndSeconds(left));
  $("train-bar").value = 1 - left / (view.minutes * 60);
}

function showProgress() {
  $("progress").hidden = !view;
  $("train-start").disabled = isRunning(view);
  $("train-stop").disabled = view?.status !== "running";
  if (!view) return;
  setText($("stage"), ($("stage").title = capital(view.status === "running" ? view.stage : view.status)));
  setText($("tokens"), number(view.tokens));
  setText($("kept"), `${view.rounds.filter((round) => round.verdict.version).length} of ${view.rounds.length}`);
  setText($("outcome"), outcome(view));
  $("outcome").classList.toggle("bad", view.status === "failed");
  showClock();
}

const trainer = taskPoller(async (next) => {
  const afresh = next.id !== view?.id;
  const isNews = next.rounds.length !== view?.rounds.length || !isRunning(next);
  [view, updatedAt] = [next, Date.now()];
  setText($("curve-of"), "");
  showRounds(view.rounds, afresh);
  showProgress();
  if (!isNews) return;
  const [game] = await Promise.all([versions.load(gameId), library.load()]);
  hasPolicy = game.history.length > 0;
}, 250);

function adjustFields() {
  const searching = fields.coder.value === "search";
  fields.model.disabled = fields.note.disabled = searching;
  fields.model.placeholder = (fields.coder.value === saved.coder && saved.model) || "its default";
  fields.note.placeholder = searching ? "" : "Such as a style of play, or what goes wrong";
  fields.minutes.placeholder = searching ? 3 : "any";
  fields.iterations.placeholder = searching ? "any" : 5;
  setText($("coder-hint"), searching && !hasPolicy ? UNTRAINED : HINTS[fields.coder.value]);
}

fields.coder.addEventListener("change", adjustFields);
onSubmit($("coder"), async (values) => {
  const task = await post("train", { game: gameId, ...values });
  if (task.game === gameId) trainer.follow(task);
});
$("train-stop").addEventListener("click", () => stop(view));
setInterval(showClock, 1000);

export async function trainPage(id, signal) {
  signal.addEventListener("abort", trainer.drop);
  [gameId, view] = [id, null];
  showProgress();
  showRounds([], true);
  put($("train-name"), `Train ${id}`);
  const [game, coders, task, rounds] = await Promise.all([
    versions.open(id, signal),
    get("train/coders"),
    latest("train", id),
    get("train/last", { game: id }),
  ]);
  if (signal.aborted) return;
  [saved, hasPolicy] = [coders, game.history.length > 0];
  put($("train-name"), `Train ${game.name}`);
  setOptions(fields.coder, coders.names, fields.coder.value || coders.coder);
  adjustFields();
  setText($("curve-of"), rounds.length ? "of the last run" : "");
  if (task) trainer.follow(task);
  else showRounds(rounds, true);
}
