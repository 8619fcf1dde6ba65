// Pause, step, seek, speed and boxes, by pointer and by key.

import { post, stop } from "../api.js";
import { $, say, setPaused, setRange } from "../dom.js";

const FPS = 60;
const BEFORE_LOSS_FRAMES = 30;
const KEYS = { " ": "pause", ArrowLeft: "back", ArrowRight: "step", e: "finish", l: "loss", b: "boxes" };

let view = null;
let waiting = null;
let sending = false;
// The number of our last order. Until a view has caught up with it, the controls show what was asked for.
let ordered = 0;
let shownAt = [];

/** One request at a time, so that orders keep their order. Those made meanwhile merge. */
async function steer(order) {
  const step = "position" in order ? 0 : (waiting?.step ?? 0) + (order.step ?? 0);
  waiting = { ...waiting, ...order, step };
  if ("paused" in order) setPaused($("pause"), order.paused);
  if (sending) return;
  sending = true;
  $("transport").ariaBusy = true;
  try {
    while (waiting && view) {
      const [sent, task] = [waiting, view.id];
      waiting = null;
      const number = await post("watch/steer", { task, ...sent });
      if (task === view?.id) ordered = number;
    }
  } finally {
    sending = false;
  }
  if (view) showControls();
}

/** The frame of the clock at which the first lost episode ended. */
function lostAt() {
  const ends = (view.frames ?? []).map(({ result }, index) =>
    result?.ended === "over" ? result.decisions * view.lanes[index].tick_frames : Infinity,
  );
  return Math.min(...ends);
}

function showPlace(position) {
  setRange($("playhead"), position, view.length);
  $("playhead").ariaValueText = `${(position / FPS).toFixed(2)} seconds`;
  say($("clock"), `${(position / FPS).toFixed(1)} / ${(view.length / FPS).toFixed(1)} s`);
}

function showControls() {
  $("transport").disabled = view.status !== "running" || !view.frames;
  $("loss").disabled = lostAt() === Infinity;
  $("transport").ariaBusy = view.status === "running" && (sending || view.orders < ordered);
  if (!view.frames || $("transport").ariaBusy === "true") return;
  showPlace(view.position);
  setPaused($("pause"), view.paused);
}

function showRate() {
  const now = performance.now();
  shownAt = view.paused || view.status !== "running" ? [] : [...shownAt.filter((at) => at > now - 2000), now];
  const span = now - shownAt[0];
  say($("fps"), span > 1000 && `${Math.round((1000 * (shownAt.length - 1)) / span)} fps`);
}

export const transport = {
  settings: () => ({ speed: Number($("speed").value), boxed: $("boxes").ariaPressed === "true" }),
  reset(task) {
    [view, waiting, ordered, shownAt] = [task, null, 0, []];
    Object.assign($("transport"), { disabled: true, ariaBusy: false });
    setRange($("playhead"), 0, 0);
    say($("clock"), "");
    say($("fps"), "");
    if (!task) return;
    $("playhead").step = task.stride;
    $("speed").value = task.speed;
    $("boxes").ariaPressed = task.boxed;
    $("boxes").disabled = !task.has_boxes;
    $("boxes").title = task.has_boxes ? "Box the perceived objects (B)" : "This game is not read as objects";
  },
  show(next) {
    if (next.id !== view?.id) return;
    view = next;
    showControls();
    showRate();
  },
};

function seek(position) {
  showPlace(position);
  steer({ paused: true, position });
}

const clicks = {
  pause: () => steer({ paused: $("pause").ariaLabel === "Pause" }),
  step: () => steer({ paused: true, step: 1 }),
  back: () => steer({ paused: true, step: -1 }),
  finish: () => seek(view.length),
  loss: () => seek(Math.max(0, lostAt() - BEFORE_LOSS_FRAMES)),
  stop: () => stop(view),
  boxes() {
    $("boxes").ariaPressed = !transport.settings().boxed;
    steer({ boxed: transport.settings().boxed });
  },
};
for (const [id, click] of Object.entries(clicks)) $(id).addEventListener("click", click);
$("speed").addEventListener("change", () => steer({ speed: transport.settings().speed }));
$("playhead").addEventListener("input", () => seek($("playhead").valueAsNumber));

addEventListener("keydown", (event) => {
  const id = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const hasOwnKeys = event.target.closest(
    `dialog, select, input:not([type=range])${id === "pause" ? ", button, summary" : ""}`,
  );
  if (!id || hasOwnKeys || $("play").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if ($(id).matches(":disabled")) return;
  event.preventDefault();
  $(id).click();
});
