// Pause, step, seek, speed and boxes, by pointer and by key.

import { post, stop } from "../api.js";
import { $, setText, setPaused, setRange } from "../dom.js";

const FPS = 60;
const BEFORE_LOSS_FRAMES = 30;
const KEYS = { " ": "pause", ArrowLeft: "back", ArrowRight: "step", e: "finish", l: "loss", b: "boxes" };

let view = null;
let side = 0;
let waiting = null;
let sending = false;
// The number of our last order. Until a view has caught up with it, the controls show what was asked for.
let lastOrder = 0;
let shownAt = [];
let isPointing = false;

/** One request at a time, so that orders keep their order. Those made meanwhile merge. */
async function sendControls(order) {
  const step = "position" in order ? 0 : (waiting?.step ?? 0) + (order.step ?? 0);
  waiting = { ...waiting, ...order, step };
  if ("paused" in order) setPaused($("pause"), order.paused);
  if (sending) return;
  sending = true;
  $("playback").ariaBusy = true;
  try {
    while (waiting && view) {
      const [sent, task] = [waiting, view.id];
      waiting = null;
      const number = await post("watch/steer", { task, ...sent });
      if (task === view?.id) lastOrder = number;
    }
  } finally {
    sending = false;
  }
  if (view) showControls();
}

/** The frame of the clock at which the inspected side lost, if it has. */
function lostAt() {
  const result = view.frames?.[side].result;
  return result?.ended === "over" ? result.decisions * view.lanes[side].tick_frames : null;
}

function showPlace(position) {
  setRange($("playhead"), position, view.length);
  $("playhead").ariaValueText = `${(position / FPS).toFixed(2)} seconds`;
  setText($("clock"), `${(position / FPS).toFixed(1)} / ${(view.length / FPS).toFixed(1)} s`);
}

function showControls() {
  $("playback").disabled = view.status !== "running" || !view.frames;
  $("loss").disabled = lostAt() === null;
  $("playback").ariaBusy = view.status === "running" && (sending || view.orders < lastOrder);
  if (!view.frames || $("playback").ariaBusy === "true") return;
  showPlace(view.position);
  setPaused($("pause"), view.paused);
}

function showRate() {
  const now = performance.now();
  shownAt = view.paused || view.status !== "running" ? [] : [...shownAt.filter((at) => at > now - 2000), now];
  const span = now - shownAt[0];
  setText($("fps"), span > 1000 && `${Math.round((1000 * (shownAt.length - 1)) / span)} fps`);
}

export const playback = {
  settings: () => ({ speed: Number($("speed").value), boxed: $("boxes").ariaPressed === "true" }),
  reset(task) {
    [view, side, waiting, lastOrder, shownAt] = [task, 0, null, 0, []];
    Object.assign($("playback"), { disabled: true, ariaBusy: false });
    setRange($("playhead"), 0, 0);
    setText($("clock"), "");
    setText($("fps"), "");
    if (!task) return;
    $("playhead").step = task.stride;
    $("speed").value = task.speed;
    $("boxes").ariaPressed = task.boxed;
  },
  inspect(index) {
    side = index;
    if (view) showControls();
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
  sendControls({ paused: true, position });
}

const clicks = {
  pause: () => sendControls({ paused: $("pause").ariaLabel === "Pause" }),
  step: () => sendControls({ paused: true, step: 1 }),
  back: () => sendControls({ paused: true, step: -1 }),
  finish: () => seek(view.length),
  loss: () => seek(Math.max(0, lostAt() - BEFORE_LOSS_FRAMES)),
  stop: () => stop(view),
  boxes() {
    $("boxes").ariaPressed = !playback.settings().boxed;
    sendControls({ boxed: playback.settings().boxed });
  },
};
for (const [id, click] of Object.entries(clicks)) $(id).addEventListener("click", click);
$("speed").addEventListener("change", () => sendControls({ speed: playback.settings().speed }));
$("playhead").addEventListener("input", () => seek($("playhead").valueAsNumber));

// A control that was clicked keeps the focus, and would take the next Space for itself. One reached by Tab should.
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", (event) => {
  if (event.key === "Tab") isPointing = false;
  if (isPointing && event.key === " " && !$("play").hidden && event.target.matches("button, #speed")) {
    $("episodes").focus({ preventScroll: true });
  }
  const id = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const hasOwnKeys = document.activeElement.closest(
    `dialog, select, input:not([type=range])${id === "pause" ? ", button, summary" : ""}`,
  );
  if (!id || hasOwnKeys || $("play").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if ($(id).matches(":disabled")) return;
  event.preventDefault();
  $(id).click();
});
