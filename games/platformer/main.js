import { draw } from "./draw.js";
import { Game } from "./game.js";

const STEP_MS = 1000 / 60;
const MAX_CATCH_UP_MS = 100;
const CONTROLS = { ArrowLeft: "left", ArrowRight: "right", Space: "jump", ArrowUp: "jump" };

const context = document.querySelector("canvas").getContext("2d");
const game = (window.game = new Game());

addEventListener("keydown", (event) => {
  if (!(event.code in CONTROLS)) return;
  event.preventDefault();
  if (!event.repeat) game.press(CONTROLS[event.code]);
});
addEventListener("keyup", (event) => game.release(CONTROLS[event.code]));
addEventListener("blur", () => game.held.clear());

let previousMs;
let owedMs = 0;

function frame(nowMs) {
  owedMs += Math.min(nowMs - (previousMs ?? nowMs), MAX_CATCH_UP_MS);
  previousMs = nowMs;
  // Timestamps jitter, so a frame that comes a little early still gets its step.
  for (; owedMs > 0.75 * STEP_MS; owedMs -= STEP_MS) game.step();
  draw(context, game);
  requestAnimationFrame(frame);
}

addEventListener("load", () => requestAnimationFrame(frame));
