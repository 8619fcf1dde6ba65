// Agent runs, turn by turn, in the four layers of their logs.

import { LOST, Unreachable, address, get, sleep, visible } from "./api.js";
import { $, folded, h, put, putIfChanged, quote, setText, section, setPhase, setRange } from "./dom.js";
import { link } from "./library.js";
import { ENDINGS, counted, dotted, facts, number, seconds } from "./format.js";
import { store, stored } from "./storage.js";

const EVERY_MS = 500;
const RUN_ENDINGS = {
  ...ENDINGS,
  steps: ["Step limit reached", "muted"],
  tokens: ["Token limit reached", "muted"],
  stopped: ["Stopped", "muted"],
  error: ["Failed", "bad"],
};
const MOVE_SOURCES = { idle: "idle, for want of a move", forced: "forced, as it was stuck", declined: "declined" };

let run = null;

function layers({ perception, reply, inputs, game }) {
  const remark = dotted(MOVE_SOURCES[inputs.by], inputs.instead_of && `instead of ${inputs.instead_of}`);
  return [
    section(
      `Move at ${seconds(inputs.game_ms)}`,
      h("p", { class: "headline warn" }, inputs.move),
      remark && h("p", { class: "bad" }, remark),
    ),
    section(
      "Why",
      reply.why && h("p", {}, reply.why),
      reply.problem && h("p", { class: "bad" }, reply.problem),
      quote(reply.raw),
    ),
    section(
      "What it was shown",
      perception.view && quote(perception.view),
      folded("Whole prompt", quote(perception.prompt)),
    ),
    section(
      "What happened",
      h("p", {}, game.change),
      game.score !== null && h("p", { class: "muted" }, `The score after it: ${number(game.score)}`),
      Object.keys(game.milestones).length > 0 && h("p", { class: "good" }, Object.keys(game.milestones).join(" · ")),
      game.state !== null && h("dl", { class: "facts mono" }, facts(game.state)),
    ),
  ];
}

/** One for each turn, with the score that the turn began on, and one for the end if it has a picture. */
function slides({ turns, end }) {
  const ofTurns = turns.map((turn, index) => ({ turn, picture: turn.picture, score: turns[index - 1]?.game.score }));
  return end?.picture ? [...ofTurns, { picture: end.picture, score: end.result.score }] : ofTurns;
}

function phase({ end, running, unreachable }) {
  if (end) return RUN_ENDINGS[end.result.ended] ?? RUN_ENDINGS.stopped;
  if (unreachable) return LOST.unreachable;
  return running ? ["Playing", "good"] : ["Cut off", "muted"];
}

function show() {
  const { heading, turns, end } = run;
  const all = slides(run);
  const index = run.held ?? all.length - 1;
  const slide = all[index];
  const turn = slide?.turn ?? turns.at(-1);
  setPhase($("agent-phase"), ...phase(run));
  setText($("agent-name"), heading.game);
  setText($("agent-goal"), heading.goal);
  const tokens = turn && counted(turn.tokens.input + turn.tokens.output, "token");
  setText(
    $("agent-who"),
    dotted(heading.model, `sees ${heading.see}`, heading.seed !== null && `seed ${heading.seed}`, tokens),
  );
  setText($("agent-score"), number(slide?.score));
  const place = slide?.turn
    ? `turn ${index + 1} of ${turns.length}`
    : `the end, after ${counted(turns.length, "turn")}`;
  setText($("agent-count"), slide && place);
  setRange($("agent-turn"), Math.max(0, index), Math.max(0, all.length - 1));
  const error = run.held === null && end?.result.error;
  $("agent-playback").disabled = $("agent-picture").hidden = !slide;
  $("agent-notice").hidden = slide && !error;
  put($("agent-notice"), error ? [h("strong", {}, "Failed"), h("span", {}, error)] : "No turn yet.");
  putIfChanged($("layers"), [heading.id, turn?.step], () => turn && layers(turn));
  const source = slide && address("agent/picture", { run: heading.id, name: slide.picture });
  if (source && source !== $("agent-picture").getAttribute("src")) $("agent-picture").src = source;
}

function listRuns(runs, chosen) {
  putIfChanged($("agent-runs"), [runs.map(({ id }) => id), chosen], () =>
    runs.map(({ id, game, model, see }) => {
      const when = id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d).*/, "$1-$2-$3 $4:$5");
      const words = h("div", {}, h("b", {}, game), h("small", {}, dotted(model, see)), h("small", {}, when));
      return h(
        "li",
        {},
        h("a", { class: "entry", href: link("agents", id), "aria-current": id === chosen && "true" }, words),
      );
    }),
  );
}

async function refresh(wanted, signal) {
  const runs = await get("agent/runs");
  if (signal.aborted) return;
  const held = stored("held turn");
  const heading = runs.find(({ id }) => id === (wanted || held?.run)) ?? runs[0];
  listRuns(runs, heading?.id);
  if (!heading) return;
  if (heading.id !== run?.heading.id) run = { turns: [], offset: 0, end: null };
  const mine = Object.assign(run, { heading, unreachable: false });
  while (!mine.end) {
    const { lines, offset, running } = await get("agent/log", { run: heading.id, offset: mine.offset });
    if (signal.aborted) return;
    mine.turns.push(...lines.filter((line) => line.step !== undefined));
    Object.assign(mine, { offset, running, end: lines.find((line) => line.result) });
    if (!lines.length) break;
  }
  mine.held = stored("held turn")?.run === heading.id ? stored("held turn").index : null;
  show();
}

function hold(index) {
  run.held = index < slides(run).length - 1 ? index : null;
  store("held turn", run.held === null ? null : { run: run.heading.id, index });
  show();
}

$("agent-turn").addEventListener("input", ({ target }) => hold(target.valueAsNumber));
$("agent-latest").addEventListener("click", () => hold(Infinity));

async function poll(wanted, signal) {
  while (!signal.aborted) {
    await refresh(wanted, signal).catch((error) => {
      if (!(error instanceof Unreachable)) throw error;
      if (!run) return;
      run.unreachable = true;
      show();
    });
    await sleep(EVERY_MS);
    await visible();
  }
}

/** With no run `wanted`, it shows the newest, and moves on when a newer one starts, unless a turn is held. */
export function agentsPage(wanted, signal) {
  poll(wanted, signal);
}
