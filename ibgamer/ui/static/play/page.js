// The play page: what to play, and the watch that shows it.

import { follower, get, isRunning, latest, post, stop } from "../api.js";
import { $, onSubmit, put, say, setOptions } from "../dom.js";
import { library } from "../library.js";
import { dotted, number } from "../words.js";
import { showDecision } from "./decision.js";
import { makeLane, playerName } from "./lane.js";
import { transport } from "./transport.js";

const fields = $("setup").elements;
const WIDE = 1.6;

let game = null;
let view = null;
let lanes = [];
let chosen = 0;

const watcher = follower(async (next) => {
  view = next;
  await Promise.all(lanes.map((lane, index) => lane.show(next, index)));
  transport.show(next);
  explain();
  say($("play-status"), lanes.map((lane) => lane.phase).join(". "));
});

const chosenPlayer = () => ({ engine: fields.engine.value, version: Number(fields.version.value) || null });

function explain() {
  const player = view?.lanes[chosen] ?? chosenPlayer();
  showDecision(game, player, view?.frames?.[chosen]);
  lanes.forEach((lane, index) => lane.choose(index === chosen));
}

function arrange(players) {
  chosen = 0;
  lanes = players.map((player, index) =>
    makeLane(game, player, () => {
      chosen = index;
      explain();
    }),
  );
  const [width, height] = game.viewport;
  $("lanes").classList.toggle("stacked", players.length > 1 && width / height > WIDE);
  put(
    $("lanes"),
    lanes.map((lane) => lane.element),
  );
  put(
    $("lane-tabs"),
    lanes.map((lane) => lane.tab),
  );
  $("lane-tabs").hidden = players.length < 2;
}

function showPoster() {
  if (!game || view) return;
  arrange([chosenPlayer()]);
  lanes[0].poster(library.thumbnail(game.id));
  lanes[0].element.addEventListener("click", () => $("setup").requestSubmit());
  explain();
}

function offerChoices() {
  const history = game.history.toReversed();
  const label = ({ number: version, active, record }) =>
    dotted(`v${version}`, active ? "active" : record.scored && number(record.scored.mean));
  const engines = history.length ? game.engines : ["random"];
  setOptions(
    fields.engine,
    engines.map((name) => [name]),
    "rules",
  );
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
  transport.reset(task);
  watcher.follow(task);
}

onSubmit($("setup"), async ({ rival, seed, lag, tick }) => {
  if (!game) return;
  const [players, before] = [[chosenPlayer(), ...(rival ? [JSON.parse(rival)] : [])], view];
  const task = await post("watch", { game: game.id, players, seed, lag, tick, ...transport.settings() });
  if (task.game !== game?.id || $("play").hidden) return stop(task);
  attach(task);
  // So that Space pauses, and does not press Play again.
  $("lanes").focus({ preventScroll: true });
  await stop(before);
});
$("setup").addEventListener("change", () => {
  adjustChoices();
  showPoster();
});
addEventListener("thumbnails", showPoster);

export async function playPage(id, left) {
  left.addEventListener("abort", () => {
    watcher.drop();
    if (isRunning(view)) post("watch/steer", { task: view.id, paused: true });
  });
  if (id !== game?.id) {
    put($("lanes"));
    put($("play-name"), id);
    put($("play-goal"));
  }
  game = view = null;
  transport.reset(null);
  const [described, earlier] = await Promise.all([get("game", { game: id }), latest("watch", id)]).catch((error) => {
    $("play").classList.toggle("blank", !left.aborted);
    throw error;
  });
  const task = earlier?.status === "running" && (await get("task", { task: earlier.id }));
  if (left.aborted) return;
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
