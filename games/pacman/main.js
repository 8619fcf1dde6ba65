import { draw } from "./draw.js";
import { Game } from "./game.js";
import { DOWN, LEFT, RIGHT, UP } from "./maze.js";

const STEP_MS = 1000 / 60;
const MAX_CATCH_UP_MS = 100;
const TURNS = { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN };

const context = document.querySelector("canvas").getContext("2d");
const game = (window.game = new Game());

addEventListener("keydown", (event) => {
  if (event.code === "Space") game.start();
  else if (event.code in TURNS) game.steer(TURNS[event.code]);
  else return;
  event.preventDefault();
});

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
