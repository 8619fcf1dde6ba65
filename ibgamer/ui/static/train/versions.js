// A game's versions: making one active, and distilling one into Laya.

import { taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, folded, h, pill, putIfChanged, setText } from "../dom.js";
import { library } from "../library.js";
import { capital, counted, dotted, minutesAndSeconds, number } from "../format.js";
import { diffView } from "./diff.js";

let shownId = null;
let distilling = null;

function distillStatus({ status, stage, error, version, distilled, seconds_left }) {
  const left = seconds_left != null && `at most about ${minutesAndSeconds(seconds_left)} left`;
  if (status === "running") return dotted(`Learning v${version}`, stage, left);
  if (!distilled) return error ?? `${capital(status)}.`;
  const { saved, mean, rules_mean, seeds } = distilled;
  const score = `It scores ${number(mean)} against ${number(rules_mean)} for the rules, on ${counted(seeds, "unseen seed")}.`;
  return `${saved ? `v${version} has a new model.` : `v${version} keeps its model, as no new one played better.`} ${score}`;
}

const distiller = taskPoller(async (view) => {
  distilling = view;
  $("laya").hidden = false;
  $("laya-bar").hidden = $("laya-stop").hidden = !isRunning(view);
  setText($("laya-status"), distillStatus(view));
  if (!isRunning(view)) await versions.load(view.game);
}, 500);

function card(game, { number: version, active, record, since, diff }) {
  const { scored } = record;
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
      scored && h("span", { class: "score", title: `Mean on seeds ${scored.seeds}` }, h("b", {}, number(scored.mean))),
    ),
    record.why && h("p", { class: "small" }, record.why),
    h(
      "p",
      { class: "faint small" },
      dotted(record.author, record.created, record.source, scored && `${scored.seconds} s episodes`),
    ),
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
    const none = h("li", { class: "muted" }, "None yet. A language model writes the first.");
    const cards = () => (game.history.length ? game.history.toReversed().map((each) => card(game, each)) : none);
    if (id === shownId) putIfChanged($("versions"), game, cards);
    return game;
  },
  async open(id, signal) {
    signal.addEventListener("abort", distiller.drop);
    if (id !== shownId) putIfChanged($("versions"), null, () => null);
    shownId = id;
    $("laya").hidden = true;
    const [game, task] = await Promise.all([versions.load(id), latest("distil", id)]);
    if (task && !signal.aborted) distiller.follow(task);
    return game;
  },
};

$("laya-stop").addEventListener("click", () => stop(distilling));
