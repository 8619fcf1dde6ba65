// Agent runs, turn by turn, in the four layers of their logs.

import { Unreachable, address, get, sleep, visible } from "./api.js";
import { $, folded, h, put, putIfChanged, quote, setText, section, setPhase, setRange } from "./dom.js";
import { link } from "./library.js";
import { ENDINGS, counted, dotted, facts, number, seconds } from "./format.js";

const EVERY_MS = 500;
// A killed run writes no last line, so silence is all there is to go by.
const SILENT_S = 300;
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
      Object.keys(game.milestones).length > 0 && h("p", { class: "good" }, Object.keys(game.milestones).join(" · ")),
      game.state !== null && h("dl", { class: "facts mono" }, facts(game.state)),
    ),
  ];
}

function show() {
  const { heading, turns, result } = run;
  const index = run.held ?? turns.length - 1;
  const turn = turns[index];
  const isSilent = Date.now() / 1000 - heading.changed > SILENT_S;
  setPhase(
    $("agent-phase"),
    ...(RUN_ENDINGS[result?.ended] ?? (isSilent ? ["Unfinished", "muted"] : ["Playing", "good"])),
  );
  setText($("agent-name"), heading.game);
  setText($("agent-goal"), heading.goal);
  const tokens = turn && counted(turn.tokens.input + turn.tokens.output, "token");
  setText($("agent-who"), dotted(heading.model, `sees ${heading.see}`, `seed ${heading.seed}`, tokens));
  setText($("agent-score"), number(turn?.game.score));
  setText($("agent-count"), turn && `turn ${index + 1} of ${turns.length}`);
  setRange($("agent-turn"), Math.max(0, index), Math.max(0, turns.length - 1));
  const error = run.held === null && result?.error;
  $("agent-playback").disabled = $("agent-picture").hidden = !turn;
  $("agent-notice").hidden = turn && !error;
  put($("agent-notice"), error ? [h("strong", {}, "Failed"), h("span", {}, error)] : "No turn yet.");
  putIfChanged($("layers"), [heading.id, index], () => turn && layers(turn));
  const source = turn && address("agent/picture", { run: heading.id, name: turn.picture });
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
  const heading = runs.find(({ id }) => id === wanted) ?? runs[0];
  listRuns(runs, heading?.id);
  if (!heading) return;
  if (heading.id !== run?.heading.id) run = { turns: [], offset: 0, held: null, result: null };
  const mine = Object.assign(run, { heading });
  while (!mine.result) {
    const { lines, offset } = await get("agent/log", { run: heading.id, offset: mine.offset });
    if (signal.aborted) return;
    if (!lines.length) break;
    mine.turns.push(...lines.filter((line) => line.step !== undefined));
    Object.assign(mine, { offset, result: lines.at(-1).result });
  }
  show();
}

function hold(index) {
  run.held = index < run.turns.length - 1 ? index : null;
  show();
}

$("agent-turn").addEventListener("input", ({ target }) => hold(target.valueAsNumber));
$("agent-latest").addEventListener("click", () => hold(Infinity));

async function poll(wanted, signal) {
  while (!signal.aborted) {
    await refresh(wanted, signal).catch((error) => {
      if (!(error instanceof Unreachable)) throw error;
    });
    await sleep(EVERY_MS);
    await visible();
  }
}

/** With no run `wanted`, it shows the newest, and moves on when a newer one starts. */
export function agentsPage(wanted, signal) {
  poll(wanted, signal);
}
