// The dialog that adds a game: its address, how it starts, its goal and score, and on to training.

import { taskPoller, get, isRunning, latest, post, stop } from "./api.js";
import { $, showError, h, markCurrent, onSubmit, pill, put, setText } from "./dom.js";
import { go, library } from "./library.js";

const STEPS = ["address", "start", "goal", "train"];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.025;
// Time for the page to answer a click, so that the next picture shows what it did.
const AFTER_A_CLICK = { wait: 500 };

let view = null;
let step = "address";
let aim = [0.5, 0.5];

const describeInput = (input) =>
  Object.entries(input)
    .map(([kind, value]) => `${kind} ${[value].flat().join(", ")}`)
    .join(" ");

/** The remedies that name the command line's flags are this dialog's fields. */
const withoutFlags = (text = "") =>
  text
    .split(/(?<=\.) /)
    .filter((sentence) => !/ --\w/.test(sentence))
    .join(" ");
const noteOn = (key) => `${view.draft.reasons[key] ?? ""} ${withoutFlags(view.draft.doubts[key])}`.trim();

function showStep(name) {
  step = name;
  for (const each of STEPS) {
    $(`add-${each}`).hidden = each !== name;
    markCurrent(document.querySelector(`[data-step=${each}]`), each === name);
  }
  if (!isRunning(view)) $(`add-${name}`).querySelector("#shot, input, .primary").focus();
}

function showDraft({ entries, texts, picture, doubts, file, id }) {
  if (picture) $("shot").querySelector("img").src = `data:image/png;base64,${picture}`;
  const steps = (entries.start ?? []).map((each) => h("li", {}, pill(describeInput(each), "cool")));
  put($("start-steps"), steps.length ? steps : h("li", { class: "muted" }, "No steps: this is the page as it loads."));
  for (const key of ["start", "score", "over"]) put($(`add-${key}-note`), noteOn(key));
  const actions = Object.entries(entries.actions ?? {}).map(
    ([name, input]) => `${name} (${describeInput(input) || "idle"})`,
  );
  put($("add-actions"), `Actions: ${actions.join(", ")}`);
  put(
    $("screen-texts"),
    [...new Set(texts)].map((value) => h("option", { value })),
  );
  put($("add-done"), h("b", {}, entries.name), ` is in your library as ${id}. Its definition is `, h("code", {}, file));
  put(
    $("add-doubts"),
    Object.entries(doubts).map(([key, doubt]) => h("li", {}, `${key}: ${withoutFlags(doubt) || doubt}`)),
  );
}

function fillGoal({ name, goal, score, over }) {
  $("add-goal").reset();
  for (const [key, value] of Object.entries({ name, goal, score, over }))
    $("add-goal").elements[key].value = value ?? "";
}

const adder = taskPoller((next) => {
  view = next;
  const busy = isRunning(view);
  $("add-busy").hidden = !busy;
  setText($("add-stage"), view.stage);
  for (const each of STEPS) $(`add-${each}`).inert = busy;
  if (view.step === "goal" && step !== "goal") fillGoal(view.draft.entries);
  showDraft(view.draft);
  showStep(view.step);
  if ($("add").open) showError(view.error ?? "");
}, 100);

const advance = async (call, body) => adder.follow(await post(`add/${call}`, body));
const trySteps = (steps, more) => advance("try", { task: view.id, steps, more });
const click = (point) =>
  trySteps([...view.draft.entries.start, { click: point.map((part) => +part.toFixed(3)) }, AFTER_A_CLICK]);

onSubmit($("add-address"), (values) => advance("open", values));
onSubmit($("add-start"), async ({ more }, button) => {
  if (button.name !== "adding") return advance("settle", { task: view.id });
  if (!more) return showError("Write a step first, such as press:Space, wait:500 or until:EXPRESSION.");
  if ((await trySteps(view.draft.entries.start, more))?.status === "done") $("add-start").reset();
});
onSubmit($("add-goal"), (values) => advance("finish", { task: view.id, ...values }));
onSubmit($("add-train"), async (_, button) => {
  $("add").close();
  await library.load();
  go(button.name, view.draft.id);
});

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
$("start-over").addEventListener("click", () => trySteps([]));
$("add-stop").addEventListener("click", () => stop(view));
for (const button of document.querySelectorAll("[data-back]")) {
  button.addEventListener("click", () => showStep(button.dataset.back));
}

/** Goes on with the game that was being added, if there is one. */
async function open() {
  $("add").showModal();
  showError("");
  if (step === "train") $("add-address").reset();
  if (view) return showStep(step === "train" ? "address" : step);
  showStep("address");
  const task = await latest("add");
  const earlier = task && (await get("task", { task: task.id }));
  if (!earlier || earlier.step === "train") return;
  $("add-address").elements.address.value = earlier.draft.url;
  adder.follow(earlier);
}

$("open-add").addEventListener("click", open);
latest("add").then((task) => isRunning(task) && open());
