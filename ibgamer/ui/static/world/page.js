// The live world.

import { LOST, taskPoller, get, isRunning, latest, onNewTask, post, stop } from "../api.js";
import { $, h, onSubmit, put, putIfChanged, setText, setOptions, setPaused, setPhase, showField } from "../dom.js";
import { counted, dotted, number } from "../format.js";
import { fillForm, keptEdits, store, stored } from "../storage.js";
import { drawMap, inhabitantAt } from "./map.js";
import { inspectorView } from "./inspector.js";

const ENDINGS = { turns: "All turns played", tokens: "Token limit reached", extinct: "Everyone has died" };
const NEWS_TONES = { trade: "warn", death: "bad" };

const fields = $("world-setup").elements;
let view = null;
let chosen = null;

const edits = keptEdits($("world-setup"));

function phase({ status, paused, picture, ended }) {
  if (status === "running") return picture ? (paused ? ["Paused", "warn"] : ["Running", "good"]) : ["Starting", "warn"];
  if (LOST[status]) return LOST[status].slice(0, 2);
  return status === "failed" ? ["Failed", "bad"] : [ENDINGS[ended] ?? "Stopped", "muted"];
}

async function showChosen() {
  const [{ id, picture }, who] = [view, chosen];
  drawMap($("map"), picture, who);
  const lastTurn = who === null ? null : await get("world/inspect", { task: id, who });
  if (who !== chosen || id !== view.id) return;
  $("no-inhabitant").hidden = Boolean(lastTurn);
  putIfChanged($("inspector"), lastTurn, () => lastTurn && inspectorView(lastTurn, picture.inhabitants));
}

function choose(who) {
  chosen = who;
  store("inhabitant", { world: view.id, who });
  $("inhabitant").value = who ?? "";
  showChosen();
}

/** Clears all that the last world left on the page. */
function showNewWorld({ id, interval, settings, turns, engine, model, count, tokens }) {
  chosen = stored("inhabitant")?.world === id ? stored("inhabitant").who : null;
  $("interval").value = interval;
  fillFields({ ...settings, turns, engine, model, count, tokens });
  $("map").width = 0;
  for (const part of ["world-totals", "news", "inspector"]) setText($(part), null);
  setText($("world-turn"), "0");
  setOptions($("inhabitant"), []);
  $("inhabitant").disabled = true;
  $("no-inhabitant").hidden = false;
}

const world = taskPoller(async (next) => {
  if (next.id !== view?.id) showNewWorld(next);
  view = next;
  const { picture, news } = view;
  const [[title, tone], problem] = [phase(view), LOST[view.status]?.[2] ?? view.error];
  setPhase($("world-phase"), title, tone);
  setPaused($("world-pause"), view.paused);
  setText($("world-start"), isRunning(view) ? "Stop it, and start anew" : "Start the world");
  $("world-playback").disabled = !isRunning(view);
  $("world-notice").hidden = !problem;
  if (problem) put($("world-notice"), h("strong", {}, title), h("span", {}, problem));
  if (!picture || LOST[view.status]) return;
  const { messages, trades, calls, input_tokens, output_tokens } = picture.totals;
  const alive = `${picture.inhabitants.filter((one) => one.alive).length} of ${picture.inhabitants.length} alive`;
  const tokens = calls && counted(input_tokens + output_tokens, "token");
  setText($("world-totals"), dotted(alive, counted(messages, "message"), counted(trades, "trade"), tokens));
  setText($("world-turn"), number(picture.turn));
  const names = picture.inhabitants.map((one) => [one.id, `${one.name}, ${one.personality}`]);
  if (!$("inhabitant").matches(":focus")) setOptions($("inhabitant"), [["", "nobody"], ...names], chosen ?? "");
  $("inhabitant").disabled = false;
  putIfChanged($("news"), news, () =>
    news.map(({ turn, kind, text }) =>
      h("li", {}, h("span", { class: "faint" }, turn), h("span", { class: NEWS_TONES[kind] }, text)),
    ),
  );
  await showChosen();
}, 30);

new ResizeObserver(() => view?.picture && drawMap($("map"), view.picture, chosen)).observe($("map"));

const sendControls = (order) => post("world/steer", { task: view.id, ...order });

/** What the user has typed comes before `values`. */
function fillFields(values) {
  fillForm($("world-setup"), values);
  edits.restore();
  const usesModel = !["rules", "random"].includes(fields.engine.value);
  for (const label of document.querySelectorAll("[data-for-models]")) showField(label.control, usesModel);
}

onSubmit($("world-setup"), async ({ engine, model, count, turns, tokens, ...settings }) => {
  const interval = Number($("interval").value);
  world.follow(await post("world", { settings, engine, model, count, turns, tokens, interval }));
});
fields.engine.addEventListener("change", () => fillFields({}));
$("map").addEventListener("click", (event) => view?.picture && choose(inhabitantAt($("map"), view.picture, event)));
$("inhabitant").addEventListener("change", ({ target }) => choose(target.value === "" ? null : Number(target.value)));
$("world-pause").addEventListener("click", () => sendControls({ paused: !view.paused }));
$("world-step").addEventListener("click", () => sendControls({ paused: true, step: true }));
$("world-stop").addEventListener("click", () => stop(view));
$("interval").addEventListener("change", ({ target }) => sendControls({ interval: Number(target.value) }));

export async function worldPage(_, signal) {
  signal.addEventListener("abort", world.drop);
  const [{ engines, settings, turns, tokens }, task] = await Promise.all([get("world/choices"), latest("world")]);
  if (signal.aborted) return;
  setOptions(fields.engine, engines);
  fillFields(fields.seed.value ? {} : { ...settings, turns, tokens });
  if (task ?? view) world.follow(task ?? view);
  onNewTask("world", null, world, signal);
}
