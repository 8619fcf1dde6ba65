// Random play of the game that is being added, beside its candidates for the score and the end.

import { LOST, taskPoller, isRunning, post, stop } from "../api.js";
import { $, setPaused, setText, valuesOf } from "../dom.js";
import { showValues } from "./choices.js";
import { clearNumbers, showNumbers } from "./numbers.js";

const picture = $("preview").querySelector("img");
let addTask = null;
let view = null;
let isPaused = false;

function pause(paused) {
  setPaused($("preview-pause"), (isPaused = paused));
  if (paused) poller.drop(); // The server plays only while it is asked for pictures.
}

const poller = taskPoller((next) => {
  view = next;
  if (view.picture) {
    picture.src = `data:image/jpeg;base64,${view.picture}`;
    setText($("preview-time"), `Random play ${view.seed} · ${view.seconds.toFixed(1)} s`);
    showNumbers(view.numbers);
    showValues(view);
  }
  const problem = LOST[view.status]?.[2] ?? view.error;
  if (problem) setText($("preview-note"), problem);
  if (!isRunning(view)) pause(true);
});

/** Has the preview read the score and the end as they stand in the fields. */
async function sendEntries() {
  const { score_text, over_text, score_is_text, over_is_text, ...values } = valuesOf($("add-goal"));
  const entries = { score: values.score ?? score_text, over: values.over ?? over_text, score_is_text, over_is_text };
  if (isRunning(view)) await post("add/preview/steer", { task: view.id, ...entries });
}

async function resume() {
  const task = addTask;
  pause(false);
  const next = isRunning(view) ? view : await post("add/preview", { task });
  if (task !== addTask) return stop(next);
  poller.follow((view = next));
  await sendEntries();
}

/** Previews the draft of this view of an `add` task. With none, it stops. */
export function showPreview(adding) {
  if ((adding?.id ?? null) === addTask) return;
  poller.drop();
  if (view) Promise.resolve(stop(view)).catch(() => null); // A restarted server no longer has it.
  [addTask, view] = [adding?.id ?? null, null];
  if (!adding) return;
  if (adding.draft.picture) picture.src = `data:image/png;base64,${adding.draft.picture}`;
  setText($("preview-time"), "Opening the page");
  clearNumbers();
  resume();
}

$("preview-pause").addEventListener("click", () => (isPaused ? resume() : pause(true)));
$("add-goal").addEventListener("change", sendEntries);
