// The user plays the game that is being added: its pictures come from the server, and their input goes there.

import { LOST, taskPoller, post, stop } from "../api.js";
import { $, setText } from "../dom.js";

const MODIFIERS = /^(Shift|Control|Alt|Meta)/;
// These stay the dialog's, so that the keyboard can always leave the game.
const OWN_KEYS = ["Tab", "Escape"];

const screen = $("showing-screen");
let view = null;
let input = null;
let isSending = false;
let isUnsent = false;

const player = taskPoller((next) => {
  const isFirst = next.picture && !view.picture;
  view = next;
  if (!view.picture) return;
  screen.querySelector("img").src = `data:image/jpeg;base64,${view.picture}`;
  setText($("showing-time"), `${Math.ceil(view.seconds_left)} s left`);
  screen.hidden = false;
  if (isFirst) screen.focus();
});

/** One request at a time, so that a key's release cannot overtake its press. */
async function send(changes) {
  if (!view) return;
  Object.assign(input, changes);
  isUnsent = true;
  if (isSending) return;
  isSending = true;
  while (isUnsent && view) {
    const body = { task: view.id, ...input };
    Object.assign(input, { pressed: [], clicked: false });
    isUnsent = false;
    await post("add/showing/input", body).catch(() => null); // The poller says what became of the task.
  }
  isSending = false;
}

/** As game.yaml names it. */
const keyOf = ({ code, key }) =>
  /^(Key|Digit)/.test(code) ? code.at(-1).toLowerCase() : MODIFIERS.test(key) ? key : code;

function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = screen.querySelector("img").getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

screen.addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !MODIFIERS.test(event.key);
  if (OWN_KEYS.includes(event.key) || isShortcut) return;
  event.preventDefault();
  if (!event.repeat) send({ held: [...input.held, keyOf(event)], pressed: [...input.pressed, keyOf(event)] });
});
screen.addEventListener("keyup", (event) => send({ held: input?.held.filter((key) => key !== keyOf(event)) }));
screen.addEventListener("blur", () => send({ held: [], down: false }));
screen.addEventListener("pointerdown", (event) => {
  screen.setPointerCapture(event.pointerId);
  send({ at: pointOf(event), down: true, clicked: true });
});
screen.addEventListener("pointermove", (event) => input?.clicked || send({ at: pointOf(event) }));
screen.addEventListener("lostpointercapture", () => send({ down: false }));
$("showing-done").addEventListener("click", () => send({ done: true }));
$("showing-cancel").addEventListener("click", () => stop(view));
$("add").addEventListener("close", () => stop(view));
$("add").addEventListener("cancel", (event) => {
  if (!view) return;
  event.preventDefault();
  send({ done: true });
});

/** Lets the user play the draft of an `add` task. Gives the id of that play, or nothing if they cancelled it. */
export async function letUserPlay(task) {
  if (input) return null;
  input = { held: [], pressed: [], at: null, down: false, clicked: false };
  screen.hidden = true;
  setText($("showing-time"), "Opening the page");
  $("add-showing").hidden = false;
  const last = await post("add/showing", { task })
    .then((started) => player.follow((view = started)))
    .finally(() => {
      view = input = null;
      $("add-showing").hidden = true;
    });
  const problem = LOST[last.status]?.[2] ?? last.error;
  if (problem) throw new Error(problem);
  return last.status === "done" ? last.id : null;
}
