// The training page: starting a run, and its progress.

import { LOST, taskPoller, get, isRunning, latest, onNewTask, post, stop } from "../api.js";
import { $, onSubmit, put, setText } from "../dom.js";
import { library } from "../library.js";
import { capital, counted, minutesAndSeconds, number } from "../format.js";
import { coderForm } from "./form.js";
import { runs } from "./runs.js";
import { scoreboard } from "./scoreboard.js";
import { versions } from "./versions.js";

let game = null;
let earlier = [];
let view = null;
let updatedAt = 0;

function outcome({ status, error, trained, coder }) {
  if (LOST[status]) return LOST[status][2];
  if (status === "failed") return error;
  if (!trained) return status === "stopped" ? "Stopped." : "";
  const { ended, kept, before, after, seeds, remarks, blind_player } = trained;
  const [first, last] = blind_player ? ["for blind play", `for v${kept.at(-1)}`] : ["before", "after"];
  const gain = `Mean on ${counted(seeds, "unseen seed")}: ${number(before)} ${first}, ${number(after)} ${last}.`;
  const others = trained.candidates.length ? ", a note, or another coder" : "";
  const ideas = coder === "learn" ? ", correcting the game's definition, or a language model as the coder" : others;
  const next = `Nothing was kept. Try more time${ideas}.`;
  const result = kept.length ? seeds > 0 && gain : !trained.interrupted && next;
  return [ended, kept.length && `Kept ${kept.map((version) => `v${version}`).join(", ")}.`, result, ...remarks]
    .filter(Boolean)
    .join(" ");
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
  const stage = view.status === "running" ? view.stage : (LOST[view.status]?.[0] ?? view.status);
  setText($("stage"), ($("stage").title = capital(stage)));
  setText($("tokens"), number(view.tokens));
  setText($("kept"), `${view.rounds.filter((round) => round.verdict.version).length} of ${view.rounds.length}`);
  setText($("outcome"), outcome(view));
  $("outcome").classList.toggle("bad", view.status === "failed");
  showClock();
}

const trainer = taskPoller(async (next) => {
  const isNews = view && (next.rounds.length !== view.rounds.length || !isRunning(next));
  [view, updatedAt] = [next, Date.now()];
  showProgress();
  if (LOST[view.status]) return;
  await runs.show(game, earlier, view);
  if (isNews) await Promise.all([versions.load(game.id), library.load()]);
}, 250);

/** Each time that the game's versions have been read. */
async function showGame(described) {
  const isChanged = described.active !== game?.active || described.history.length !== game.history.length;
  const stored = await get("train/runs", { game: described.id });
  if (!versions.isShowing(described.id)) return;
  [game, earlier] = [described, stored];
  put($("train-name"), `Train ${game.name}`);
  scoreboard.show(game);
  if (isChanged) coderForm.show(game);
  await runs.show(game, earlier, view);
}

onSubmit($("coder"), async (values) => {
  const task = await post("train", { game: game.id, ...values });
  if (task.game !== game?.id) return;
  runs.unpick();
  trainer.follow(task);
});
$("train-stop").addEventListener("click", () => stop(view));
setInterval(showClock, 1000);

export async function trainPage(id, signal) {
  signal.addEventListener("abort", trainer.drop);
  game = view = null;
  showProgress();
  runs.clear();
  coderForm.clear();
  put($("train-name"), `Train ${id}`);
  scoreboard.open(id, () => versions.load(id), signal);
  const [task] = await Promise.all([latest("train", id), versions.open(id, showGame, signal)]);
  if (signal.aborted) return;
  if (task) trainer.follow(task);
  onNewTask("train", id, trainer, signal);
}
