// The live world.

import { taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, h, onSubmit, put, putIfChanged, setText, setOptions, setPaused, setPhase } from "../dom.js";
import { counted, dotted, number } from "../format.js";
import { drawMap, inhabitantAt } from "./map.js";
import { inspectorView } from "./inspector.js";

const ENDINGS = { turns: "All turns played", tokens: "Token limit reached", extinct: "Everyone has died" };
const NEWS_TONES = { trade: "warn", death: "bad" };

const fields = $("world-setup").elements;
let view = null;
let chosen = null;

function phase({ status, paused, picture, ended }) {
  if (status === "running") return picture ? (paused ? ["Paused", "warn"] : ["Running", "good"]) : ["Starting", "warn"];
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
  $("inhabitant").value = who ?? "";
  showChosen();
}

const world = taskPoller(async (next) => {
  if (next.id !== view?.id) {
    chosen = null;
    $("interval").value = next.interval;
    fillFields({ ...next.settings, turns: next.turns, engine: next.engine });
  }
  view = next;
  const { picture, news, error } = view;
  setPhase($("world-phase"), ...phase(view));
  setPaused($("world-pause"), view.paused);
  $("world-playback").disabled = !isRunning(view);
  $("world-notice").hidden = !error;
  if (error) put($("world-notice"), h("strong", {}, "Failed"), h("span", {}, error));
  if (!picture) return;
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

const sendControls = (order) => post("world/steer", { task: view.id, ...order });

function fillFields(values) {
  for (const [name, value] of Object.entries(values)) fields[name].value = value ?? "";
  const usesNoModel = ["rules", "random"].includes(fields.engine.value);
  for (const label of document.querySelectorAll("[data-for-models]"))
    label.hidden = label.control.disabled = usesNoModel;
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
  if (task) world.follow(task);
}
