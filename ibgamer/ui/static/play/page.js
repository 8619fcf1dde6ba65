// The play page: what to play, and the watch that shows it.

import { taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, onSubmit, put, setText, setOptions } from "../dom.js";
import { library } from "../library.js";
import { dotted, number } from "../format.js";
import { showDecision } from "./decision.js";
import { episodeView, playerName } from "./episode.js";
import { playback } from "./playback.js";

const fields = $("setup").elements;
const WIDE = 1.6;

let game = null;
let view = null;
let episodes = [];
let chosen = 0;

const watcher = taskPoller(async (next) => {
  view = next;
  await Promise.all(episodes.map((episode, index) => episode.show(next, index)));
  playback.show(next);
  showChosenDecision();
  setText($("play-status"), episodes.map((episode) => episode.phase).join(". "));
});

const chosenPlayer = () => ({ engine: fields.engine.value, version: Number(fields.version.value) || null });

function showChosenDecision() {
  const player = view?.lanes[chosen] ?? chosenPlayer();
  showDecision(game, player, view?.frames?.[chosen]);
  episodes.forEach((episode, index) => episode.choose(index === chosen));
}

function arrange(players) {
  chosen = 0;
  episodes = players.map((player, index) =>
    episodeView(game, player, () => {
      chosen = index;
      showChosenDecision();
    }),
  );
  const [width, height] = game.viewport;
  $("episodes").classList.toggle("stacked", players.length > 1 && width / height > WIDE);
  put(
    $("episodes"),
    episodes.map((episode) => episode.element),
  );
  put(
    $("episode-tabs"),
    episodes.map((episode) => episode.tab),
  );
  $("episode-tabs").hidden = players.length < 2;
}

function showPoster() {
  if (!game || view) return;
  arrange([chosenPlayer()]);
  episodes[0].poster(library.thumbnail(game.id));
  episodes[0].element.addEventListener("click", () => $("setup").requestSubmit());
  showChosenDecision();
}

function offerChoices() {
  const history = game.history.toReversed();
  const label = ({ number: version, active, record }) =>
    dotted(`v${version}`, active ? "active" : record.scored && number(record.scored.mean));
  const engines = history.length ? game.engines : ["random"];
  setOptions(fields.engine, engines, "rules");
  setOptions(
    fields.version,
    history.length ? history.map((each) => [each.number, label(each)]) : [["", "none"]],
    game.active,
  );
  const rivals = engines.flatMap((engine) => {
    const versions = { random: [null], laya: game.models }[engine] ?? history.map((each) => each.number);
    return versions.map((version) => ({ engine, version }));
  });
  setOptions(fields.rival, [["", "nobody"], ...rivals.map((each) => [JSON.stringify(each), playerName(each)])], "");
  fields.tick.value = "";
}

function adjustChoices() {
  fields.version.disabled = fields.engine.value === "random";
  const version = game.history.find((each) => each.number === chosenPlayer().version);
  fields.tick.placeholder = (!fields.version.disabled && version?.rules.tick) || game.tick;
}

function recallChoices({ lanes: [first, second], seed, lag, tick }) {
  fields.engine.value = first.engine;
  if (first.version) fields.version.value = first.version;
  fields.rival.value = second ? JSON.stringify({ engine: second.engine, version: second.version }) : "";
  fields.seed.value = seed;
  fields.lag.value = lag === "0" ? "" : lag;
  fields.tick.value = tick ?? "";
}

function attach(task) {
  view = task;
  arrange(task.lanes);
  playback.reset(task);
  watcher.follow(task);
}

onSubmit($("setup"), async ({ rival, seed, lag, tick }) => {
  if (!game) return;
  const [players, before] = [[chosenPlayer(), ...(rival ? [JSON.parse(rival)] : [])], view];
  const task = await post("watch", { game: game.id, players, seed, lag, tick, ...playback.settings() });
  if (task.game !== game?.id || $("play").hidden) return stop(task);
  attach(task);
  // So that Space pauses, and does not press Play again.
  $("episodes").focus({ preventScroll: true });
  await stop(before);
});
$("setup").addEventListener("change", () => {
  adjustChoices();
  showPoster();
});
addEventListener("thumbnails", showPoster);

export async function playPage(id, signal) {
  signal.addEventListener("abort", () => {
    watcher.drop();
    if (isRunning(view)) post("watch/steer", { task: view.id, paused: true });
  });
  if (id !== game?.id) {
    put($("episodes"));
    put($("play-name"), id);
    put($("play-goal"));
  }
  game = view = null;
  playback.reset(null);
  const [described, earlier] = await Promise.all([get("game", { game: id }), latest("watch", id)]).catch((error) => {
    $("play").classList.toggle("blank", !signal.aborted);
    throw error;
  });
  const task = earlier?.status === "running" && (await get("task", { task: earlier.id }));
  if (signal.aborted) return;
  game = described;
  $("play").classList.remove("blank");
  put($("play-name"), game.name);
  put($("play-goal"), ($("play-goal").title = game.goal));
  offerChoices();
  if (task) recallChoices(task);
  adjustChoices();
  if (task) attach(task);
  else showPoster();
}
