// The dialog that adds a game: its address, how it starts, its goal and score, and on to training.

import { LOST, taskPoller, get, isRunning, latest, post, stop } from "../api.js";
import { $, showError, h, markCurrent, onSubmit, pill, put, setText, showField } from "../dom.js";
import { capital } from "../format.js";
import { go, library } from "../library.js";
import { fillForm, keptEdits, store, stored } from "../storage.js";
import { markChosen, offerChoices } from "./choices.js";
import { markNumber } from "./numbers.js";
import { showPreview } from "./preview.js";
import { letUserPlay } from "./showing.js";

const STEPS = ["address", "start", "goal", "train"];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.025;
// Time for the page to answer a click, so that the next picture shows what it did.
const AFTER_A_CLICK = { wait: 500 };
const ENTRY_LABELS = { over: "Game over", start: "How it starts" };

const goalFields = $("add-goal").elements;
let view = null;
let known = null;
let step = "address";
let aim = [0.5, 0.5];

const addressEdits = keptEdits($("add-address"));
const startEdits = keptEdits($("add-start"), () => view.draft.id);
const goalEdits = keptEdits($("add-goal"), () => `${view.draft.id} ${view.draft.url}`);

const describeInput = (input) =>
  Object.entries(input)
    .map(([kind, value]) => `${kind} ${[value].flat().join(", ")}`)
    .join(" ");

const doubtItem = ([key, doubt]) => h("li", {}, `${ENTRY_LABELS[key] ?? capital(key)}: ${doubt}`);
const problems = (cause, doubts) =>
  cause ? h("li", { class: "bad" }, `It cannot be played as it is. ${cause}`) : doubts.map(doubtItem);
const updatePreview = () => showPreview($("add").open && step === "goal" && !isRunning(view) ? view : null);

function showStep(name) {
  step = name;
  for (const each of STEPS) {
    $(`add-${each}`).hidden = each !== name;
    markCurrent(document.querySelector(`[data-step=${each}]`), each === name);
  }
  $("add").dataset.current = name;
  if (!isRunning(view)) $(`add-${name}`).querySelector("#shot, input, .primary").focus({ preventScroll: true });
  updatePreview();
}

function showStartNotes({ reasons, doubts, cause, candidates }) {
  const others = candidates.start.map(({ value }, index) =>
    h("button", { type: "button", click: () => trySteps(value) }, `Try ${index ? "a third" : "another"} screen`),
  );
  const earlyDoubts = Object.entries(doubts).filter(([key]) => !["score", "over", "goal"].includes(key));
  put($("start-others"), others);
  put($("add-start-note"), reasons.start);
  put($("add-start-doubts"), problems(cause, earlyDoubts));
}

function showDraft({ entries, texts, picture, doubts, cause, candidates, file, id }) {
  if (picture) $("shot").querySelector("img").src = `data:image/png;base64,${picture}`;
  const steps = (entries.start ?? []).map((each) => h("li", {}, pill(describeInput(each), "cool")));
  put($("start-steps"), steps.length ? steps : h("li", { class: "muted" }, "No steps: this is the page as it loads."));
  for (const key of ["score", "over"]) put($(`add-${key}-note`), doubts[key]);
  offerChoices(candidates);
  const actions = Object.entries(entries.actions ?? {}).map(
    ([name, input]) => `${name} (${describeInput(input) || "idle"})`,
  );
  for (const id of ["add-actions", "start-actions"]) put($(id), `Actions: ${actions.join(", ")}`);
  put(
    $("screen-texts"),
    [...new Set(texts)].map((value) => h("option", { value })),
  );
  put($("add-done"), h("b", {}, entries.name), ` is in your library as ${id}. Its definition is `, h("code", {}, file));
  put($("add-doubts"), problems(cause, Object.entries(doubts)));
}

/** An expression and a text are fields of their own, so that neither is taken for the other. */
function showKinds() {
  for (const key of ["score", "over"]) {
    const isText = Boolean(goalFields[`${key}_is_text`].value);
    showField(goalFields[key], !isText);
    showField(goalFields[`${key}_text`], isText);
    $(`add-${key}-note`).hidden = key in goalEdits.values() || isText;
  }
  markChosen();
  markNumber();
}

function fillGoal({ name, goal, score, over }) {
  $("add-goal").reset();
  fillForm($("add-goal"), { name, goal, score, over });
  goalEdits.restore();
  showKinds();
}

function showKnown(game) {
  known = game;
  $("add-known").hidden = !game;
  $("add-look").hidden = Boolean(game);
  if (!game) return;
  put($("add-known-note"), `This address is in your library already, as ${game.name} (${game.id}).`);
  $("add-address").elements.replace.hidden = !game.replaceable;
  $("add-address").elements.open.focus();
}

async function leaveFor(page, id) {
  $("add").close();
  await go(page, id);
  // Only now, since a large library takes seconds to list.
  await library.load();
}

const adder = taskPoller((next) => {
  view = next;
  const busy = isRunning(view);
  const begins = busy && $("add-busy").hidden;
  $("add-busy").hidden = !busy;
  setText($("add-stage"), view.stage);
  for (const each of STEPS) $(`add-${each}`).inert = busy;
  if (view.step === "goal" && step !== "goal") fillGoal(view.draft.entries);
  if (view.step === "start" && step !== "start") startEdits.restore();
  $("add-anyway").hidden = !view.unconfirmed;
  showDraft(view.draft);
  showStartNotes(view.draft);
  markChosen();
  showStep(view.status === "gone" ? "address" : view.step);
  if (begins) $("add-busy").scrollIntoView({ block: "nearest" });
  if ($("add").open) showError(LOST[view.status]?.[2] ?? view.error ?? "");
}, 100);

const advance = async (call, body) => adder.follow(await post(`add/${call}`, body));
const trySteps = (steps, more) => advance("try", { task: view.id, steps, more });
const click = (point) =>
  trySteps([...view.draft.entries.start, { click: point.map((part) => +part.toFixed(3)) }, AFTER_A_CLICK]);

async function playToShow() {
  showError("");
  // The player may still be clicking when their time is up and this form comes back.
  $("add-start").inert = true;
  try {
    const showing = await letUserPlay(view.id);
    if (showing) await advance("showing/use", { task: view.id, showing });
  } finally {
    $("add-start").inert = isRunning(view);
    showStep(step);
  }
}

onSubmit($("add-address"), async ({ address }, button) => {
  if (!known) showKnown(await get("add/known", { address }));
  else if (button.name === "open") return leaveFor("play", known.id);
  if (known && !button.name) return;
  showKnown(null);
  await advance("open", { address, as_new: button.name !== "replace" });
});
$("add-address").addEventListener("input", () => showKnown(null));
onSubmit($("add-start"), async ({ more }, button) => {
  if (button.name !== "adding") return advance("settle", { task: view.id });
  if (!more) return showError("Write a step first, such as press:Space, wait:500 or until:EXPRESSION.");
  if ((await trySteps(view.draft.entries.start, more))?.status !== "done") return;
  $("add-start").reset();
  startEdits.forget();
});
onSubmit($("add-goal"), ({ score_text, over_text, ...values }, button) => {
  const strict = button.name !== "anyway";
  const chosen = ["score", "over"].filter((key) => key in goalEdits.values());
  return advance("finish", { task: view.id, score: score_text, over: over_text, ...values, strict, chosen });
});
$("add-goal").addEventListener("input", () => {
  $("add-anyway").hidden = true;
  showKinds();
});
onSubmit($("add-train"), (_, button) => leaveFor(button.name, view.draft.id));

$("shot").addEventListener("click", ({ offsetX, offsetY, currentTarget: { clientWidth, clientHeight } }) => {
  click([Math.min(1, offsetX / clientWidth), Math.min(1, offsetY / clientHeight)]);
});
$("shot").addEventListener("keydown", (event) => {
  if (event.key === "Enter") return click(aim);
  if (!NUDGES[event.key]) return;
  event.preventDefault();
  aim = aim.map((part, axis) => Math.max(0, Math.min(1, part + NUDGE * NUDGES[event.key][axis])));
  Object.assign($("aim").style, { left: `${100 * aim[0]}%`, top: `${100 * aim[1]}%` });
});
$("start-showing").addEventListener("click", playToShow);
$("start-over").addEventListener("click", () => trySteps([]));
$("add-stop").addEventListener("click", () => stop(view));
for (const button of document.querySelectorAll("[data-back]")) {
  button.addEventListener("click", () => showStep(button.dataset.back));
}

/** Goes on with the game that was being added, if there is one. */
async function open() {
  $("add").showModal();
  store("adding", true);
  showError("");
  showKnown(null);
  addressEdits.restore();
  if (view) return showStep(step);
  showStep("address");
  const task = await latest("add");
  const earlier = task && (await get("task", { task: task.id }));
  if (!earlier || earlier.step === "train") return;
  $("add-address").elements.address.value ||= earlier.draft.url;
  adder.follow(earlier);
}

$("add").addEventListener("close", () => {
  store("adding", false);
  updatePreview();
  if (step !== "train") return;
  [addressEdits, goalEdits].forEach((edits) => edits.forget());
  $("add-address").reset();
  [view, step] = [null, "address"];
});
$("open-add").addEventListener("click", open);
if (stored("adding")) open();
