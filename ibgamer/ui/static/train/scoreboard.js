// Every version's mean score on the same seeds, beside blind play's.

import { LOST, isRunning, latest, onNewTask, post, stop, taskPoller } from "../api.js";
import { $, h, putIfChanged, setText } from "../dom.js";
import { capital, number } from "../format.js";

let game = null;
let measuring = null;
let reload = null;

function row(name, { mean, ci95, lost, problem }, isActive) {
  const cells =
    mean === null
      ? h(
          "td",
          { colspan: 3, class: problem ? "bad" : "faint", title: problem },
          problem ? "cannot play" : "not measured",
        )
      : [
          h("td", {}, h("b", {}, number(mean))),
          h("td", { class: "muted small" }, ci95?.map(number).join(" to ")),
          h("td", { class: "muted small" }, lost),
        ];
  return h("tr", {}, h("th", { scope: "row", class: isActive && "warn" }, name, isActive && ", active"), cells);
}

function draw() {
  $("scoreboard").hidden = !game;
  if (!game) return;
  const { seeds, seconds, versions, blind, blind_player, note } = game.scoreboard;
  const blindPlay = `Blind play ignores the screen${blind_player ? `: ${blind_player}` : ""}.`;
  setText($("score-conditions"), `On seeds ${seeds}, in episodes of ${seconds} s. ${blindPlay}`);
  putIfChanged($("scores"), [game.scoreboard, game.active], () => [
    versions.toReversed().map((each) => row(`v${each.version}`, each, each.version === game.active)),
    row("Blind play", blind),
  ]);
  const busy = isRunning(measuring);
  $("measure").hidden = busy || [blind, ...versions].every((each) => each.mean !== null);
  $("measure-bar").hidden = $("measure-stop").hidden = !busy;
  $("measure-bar").value = measuring?.done ?? 0;
  setText(
    $("measure-status"),
    busy ? capital(measuring.stage) : (LOST[measuring?.status]?.[2] ?? measuring?.error ?? note),
  );
}

const measurer = taskPoller(async (view) => {
  const isNews = measuring && (view.stage !== measuring.stage || !isRunning(view));
  measuring = view;
  if (isNews && !LOST[view.status]) await reload();
  draw();
}, 500);

export const scoreboard = {
  show(described) {
    game = described;
    draw();
  },
  /** `readAgain` must read the game anew, and `show` it. */
  async open(id, readAgain, signal) {
    signal.addEventListener("abort", measurer.drop);
    [game, measuring, reload] = [null, null, readAgain];
    draw();
    const task = await latest("measure", id);
    if (signal.aborted) return;
    if (isRunning(task)) measurer.follow(task);
    onNewTask("measure", id, measurer, signal);
  },
};

$("measure").addEventListener("click", async () => {
  const task = await post("game/measure", { game: game.id });
  if (task.game === game?.id) measurer.follow((measuring = task));
});
$("measure-stop").addEventListener("click", () => stop(measuring));
