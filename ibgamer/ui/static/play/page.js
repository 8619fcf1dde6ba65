// The play page: what to play, and the watch that shows it.

import { taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, onSubmit, put, setText, setOptions, showField, showNotice } from "../dom.js";
import { library } from "../library.js";
import { dotted, number } from "../format.js";
import { MARK, isMarked } from "../mark.js";
import { fillForm, keptEdits, store, stored } from "../storage.js";
import { showDecision } from "./decision.js";
import { episodeView, laneNames, playerName } from "./episode.js";
import { playback } from "./playback.js";
import { showWinner } from "./winner.js";

const fields = $("setup").elements;
const WIDE = 1.6;

let game = null;
let view = null;
let episodes = [];
let chosen = 0;
let remark = null;

// Choices that were made under another active version would hide the new one.
const edits = keptEdits($("setup"), () => `${game?.id} ${game?.active}`);

const watcher = taskPoller(async (next) => {
  view = next;
  await Promise.all(episodes.map((episode, index) => episode.show(next, index)));
  playback.show(next);
  showChosenDecision();
  const winner = showWinner(next);
  episodes.forEach((episode, index) => episode.element.classList.toggle("winner", index === winner));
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
  showWinner(null);
  episodes = players.map((player, index) =>
    episodeView(game, player, laneNames(players)[index], () => {
      playback.inspect((chosen = index));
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
  episodes[0].poster(library.thumbnail(game.id), remark);
  episodes[0].element.addEventListener("click", () => $("setup").requestSubmit());
  showChosenDecision();
}

function offerChoices() {
  const history = game.history.toReversed();
  const label = ({ number: version, active }) => {
    const { mean } = game.scoreboard.versions.find((each) => each.version === version);
    const standing = active ? "active" : mean !== null && `mean ${number(mean)}`;
    return dotted(`v${version}`, standing, isMarked(game, version) && MARK);
  };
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
  fillForm($("setup"), { seconds: "", tick: "", rival_lag: "", rival_tick: "" });
  fields.seconds.placeholder = game.seconds;
}

function adjustChoices() {
  fields.version.disabled = fields.engine.value === "random";
  const version = game.history.find((each) => each.number === chosenPlayer().version);
  fields.tick.placeholder = (!fields.version.disabled && version?.rules.tick) || game.tick;
  for (const field of [fields.rival_lag, fields.rival_tick]) showField(field, Boolean(fields.rival.value));
}

function recallChoices({ lanes: [first, second], players, seed, seconds, lag, tick }) {
  const rival = second && JSON.stringify({ engine: second.engine, version: second.version });
  fillForm($("setup"), { engine: first.engine, version: first.version, seed, seconds, lag: lag === "0" ? "" : lag });
  fillForm($("setup"), { tick, rival, rival_lag: players[1]?.lag, rival_tick: players[1]?.tick });
}

function attach(task) {
  view = task;
  arrange(task.lanes);
  playback.reset(task);
  watcher.follow(task);
}

onSubmit($("setup"), async ({ rival, rival_lag, rival_tick, seed, seconds, lag, tick }) => {
  if (!game) return;
  const players = [chosenPlayer(), ...(rival ? [{ ...JSON.parse(rival), lag: rival_lag, tick: rival_tick }] : [])];
  const conditions = { seed, seconds, lag, tick, ...playback.settings() };
  const task = await post("watch", { game: game.id, players, ...conditions, replaces: view?.id });
  if (task.game !== game?.id || $("play").hidden) return stop(task);
  attach(task);
  // So that Space pauses, and does not press Play again.
  $("episodes").focus({ preventScroll: true });
  if (task.closed.length) showNotice(`${task.closed.map(library.name).join(", ")} was closed to make room.`);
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
    showWinner(null);
    put($("play-name"), id);
    put($("play-goal"));
  }
  game = view = null;
  playback.reset(null);
  const [described, earlier] = await Promise.all([get("game", { game: id }), latest("watch", id)]).catch((error) => {
    $("play").classList.toggle("blank", !signal.aborted);
    throw error;
  });
  const watched = earlier?.status === "running" && (await get("task", { task: earlier.id }));
  if (signal.aborted) return;
  const version = stored("version to watch");
  store("version to watch", null);
  const task = watched?.active === described.active && !version ? watched : null;
  if (watched && !task) stop(watched);
  [game, remark] = [described, earlier?.reason];
  $("play").classList.remove("blank");
  put($("play-name"), game.name);
  put($("play-goal"), ($("play-goal").title = game.goal));
  offerChoices();
  if (task) recallChoices(task);
  edits.restore();
  if (version) {
    edits.forget();
    fillForm($("setup"), { engine: "rules", version, rival: "" });
  }
  adjustChoices();
  if (task) attach(task);
  else showPoster();
  if (version) $("setup").requestSubmit();
}
