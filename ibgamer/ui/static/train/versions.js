// A game's versions: making one active, and distilling one into Laya.

import { LOST, taskPoller, get, isRunning, latest, onNewTask, post, stop } from "../api.js";
import { $, folded, h, pill, putIfChanged, setText } from "../dom.js";
import { library } from "../library.js";
import { capital, counted, dotted, minutesAndSeconds, number } from "../format.js";
import { diffView } from "./diff.js";

let shownId = null;
let onLoaded = null;
let distilling = null;

function distillStatus({ status, stage, error, version, distilled, seconds_left }) {
  const left = seconds_left != null && `at most about ${minutesAndSeconds(seconds_left)} left`;
  if (status === "running") return dotted(`Learning v${version}`, stage, left);
  if (!distilled) return LOST[status]?.[2] ?? error ?? `${capital(status)}.`;
  const { saved, mean, rules_mean, seeds } = distilled;
  const score = `It scores ${number(mean)} against ${number(rules_mean)} for the rules, on ${counted(seeds, "unseen seed")}.`;
  return `${saved ? `v${version} has a new model.` : `v${version} keeps its model, as no new one played better.`} ${score}`;
}

const distiller = taskPoller(async (view) => {
  distilling = view;
  $("laya").hidden = false;
  $("laya-bar").hidden = $("laya-stop").hidden = !isRunning(view);
  setText($("laya-status"), distillStatus(view));
  if (!isRunning(view) && !LOST[view.status]) await versions.load(view.game);
}, 500);

function card(game, { number: version, active, record, since, diff }) {
  const { scored } = record;
  const gate = scored && `mean at its gate ${number(scored.mean)}, in episodes of ${scored.seconds} s`;
  const hasModel = game.models.includes(version);
  const button = (text, click) => h("button", { class: "small", "aria-label": `${text}: v${version}`, click }, text);

  async function use() {
    await post("game/use", { game: game.id, version });
    await Promise.all([versions.load(game.id), library.load()]);
    $("versions").querySelector(".active button")?.focus();
  }
  const distil = async () => distiller.follow(await post("distil", { game: game.id, version }));

  return h(
    "li",
    { class: `card ${active ? "active" : ""}` },
    h(
      "div",
      { class: "row" },
      h("b", {}, `v${version}`),
      active && pill("Active", "warn"),
      hasModel && pill("Laya", "cool"),
    ),
    record.why && h("p", { class: "small" }, record.why),
    h("p", { class: "faint small" }, dotted(record.author, record.created, record.source, gate)),
    record.flags.map((flag) => h("p", { class: "warn small" }, flag)),
    folded(since ? `Changes since v${since}` : "In full", diffView(diff)),
    h(
      "div",
      { class: "row" },
      !active && button("Make active", use),
      button(hasModel ? "Distil again" : "Distil Laya", distil),
    ),
  );
}

export const versions = {
  async load(id) {
    const game = await get("game", { game: id });
    const none = h("li", { class: "muted" }, "None yet. Training writes the first.");
    const cards = () => (game.history.length ? game.history.toReversed().map((each) => card(game, each)) : none);
    if (id !== shownId) return;
    putIfChanged($("versions"), game, cards);
    await onLoaded(game);
  },
  isShowing: (id) => id === shownId,
  /** `onGame` is given the game each time that it has been read. */
  async open(id, onGame, signal) {
    signal.addEventListener("abort", () => {
      distiller.drop();
      shownId = null;
    });
    // Another tab or a terminal may have changed the active version meanwhile.
    addEventListener("focus", () => versions.load(id), { signal });
    putIfChanged($("versions"), null, () => null);
    [shownId, onLoaded] = [id, onGame];
    $("laya").hidden = true;
    const [task] = await Promise.all([latest("distil", id), versions.load(id)]);
    if (signal.aborted) return;
    if (task) distiller.follow(task);
    onNewTask("distil", id, distiller, signal);
  },
};

$("laya-stop").addEventListener("click", () => stop(distilling));
