// One episode. Both loops are made of `step`: the page loop repeats it here, and the host loop calls it from Python.

import { makeChangeLog } from "./changes.js";
import { makeDigest } from "./digest.js";
import { numberExpression, truthExpression } from "./expressions.js";
import { Failure } from "../failure.js";
import { pageErrors } from "../containment/console.js";
import { leaving } from "../containment/navigation.js";
import { toJson } from "../natives.js";
import { paint } from "../perception/paint.js";
import { glance } from "../perception/reader.js";
import { exportRaw, makeFrameLog, perceive } from "../perception/raw.js";
import { runSteps } from "./start.js";
import { FRAME_MS, clock, runFrame } from "../time/clock.js";
import { drainMicrotasks } from "../time/microtasks.js";

const IDLE = [null, 0, null, null];
const RELEASE = { hold: [], press: [] };

const exportTimestep = (timestep) => ({ ...timestep, raw: timestep.raw && exportRaw(timestep.raw) });

/** `activity.inPolicy` is left true if the host has to stop the extractor. */
export const activity = { inPolicy: false };

export function makeEpisode(config, { perception, policy, perform, getWindow }) {
  const { actions, tickFrames, lagMs, trace } = config;
  const score = config.score ? numberExpression("score", config.score, getWindow) : () => 0;
  const over = truthExpression("over", config.over, getWindow);
  const won = truthExpression("won", config.won, getWindow);
  const waiting = truthExpression("waiting", config.waiting, getWindow);
  const digest = makeDigest();
  const firstFrame = clock.frame;
  const elapsedMs = () => (clock.frame - firstFrame) * FRAME_MS;
  const input = { inForce: 0, pending: [] };
  const steps = [];
  const changes = makeChangeLog();
  const frames = makeFrameLog();
  let decisions = 0;
  let framesOfTick = 0;
  let ended = null;
  let leftFor = null;
  let view = { state: null, choice: null };

  function info() {
    const pending = input.pending.map(({ action, dueMs }) => ({ action, inMs: dueMs - elapsedMs() }));
    const action = actions[input.inForce].name;
    return toJson({ nowMs: elapsedMs(), tickMs: tickFrames * FRAME_MS, lagMs, action, pending });
  }

  async function observe() {
    view = { ...view, nowMs: elapsedMs(), score: score() };
    digest.addText(String(view.score));
    if (ended) return;
    view.raw = perceive(perception);
    digest.addText(view.raw.json);
    if (view.raw.bytes) digest.addBytes(view.raw.bytes);
    changes.add(view);
    if (!policy) return;
    activity.inPolicy = true;
    Object.assign(view, policy.decide(view.raw.json, view.raw.bytes, info()));
    await drainMicrotasks(); // The extractor's promise jobs, if it made any, count as its time.
    policy.checkTime();
    activity.inPolicy = false;
  }

  function ending() {
    if (won()) return "won";
    if (over()) return "over";
    if ((leftFor = leaving.url)) return "over";
    return clock.frame - firstFrame >= config.frames ? "time" : null;
  }

  const noteFrame = () =>
    glance(() => frames.add({ frame: clock.frame - firstFrame, score: score(), ended }, perceive(perception)));

  function timestep(withRaw) {
    const raw = withRaw && !ended ? view.raw : null;
    return {
      index: decisions,
      nowMs: view.nowMs,
      score: view.score,
      state: view.state,
      ruled: policy && !ended ? policy.ruled(view) : null,
      raw,
      ended,
    };
  }

  function traceStep(choice) {
    steps.push({ ...timestep(trace.raws), choice });
    if (steps.length > (trace.last ?? Infinity)) steps.shift();
  }

  function endFrame() {
    if (paint.missed) throw new Failure("repaint", paint.missed);
    ended = ending();
    if (trace.frames) noteFrame();
  }

  /** Between levels nothing is decided: the keys are let go, and the `resume` steps repeat until play goes on. */
  async function resume() {
    const stage = { perform, getWindow, runFrame: () => runFrame().then(endFrame), stopped: () => ended };
    perform(RELEASE, null, lagMs, () => (input.inForce = 0));
    while (!ended && waiting()) {
      await runSteps("resume", config.resume, 0, stage);
      if (!ended) await stage.runFrame();
    }
  }

  function send(choice) {
    const [, action, x, y] = choice;
    if (trace.every && decisions % trace.every === 0) traceStep(choice);
    decisions++;
    digest.addText(`${action} ${x} ${y}`);
    input.pending.push({ action: actions[action].name, dueMs: elapsedMs() + lagMs });
    perform(actions[action], x === null ? null : [x, y], lagMs, () => {
      input.pending.shift();
      input.inForce = action;
    });
  }

  /** Sends the input of `choice`, unless its tick has begun, and runs that tick as far as its `lastFrame`. */
  async function advance(choice, lastFrame) {
    if (framesOfTick === 0) send(choice);
    for (; framesOfTick < lastFrame && !ended; framesOfTick++) {
      await runFrame();
      endFrame();
    }
  }

  /** Plays one tick with `choice`, which is [rule, action, x, y], and looks again. */
  async function step(choice) {
    await advance(choice, tickFrames);
    framesOfTick = 0;
    if (!ended && waiting()) await resume();
    await observe();
  }

  return {
    begin() {
      ended = ending();
      if (trace.frames) noteFrame();
      return observe();
    },
    advance,
    step,
    /** Lets the policy play up to decision number `until`. `forced` has choices, by index, that overrule them. */
    async run(until, forced) {
      while (!ended && decisions < until) await step(forced[decisions] ?? view.choice ?? IDLE);
    },
    view: (withRaw) => exportTimestep(timestep(withRaw)),
    frames: frames.take,
    rawOfFrame: frames.rawOf,
    result: () => ({
      digest: digest.value(),
      micros: policy?.micros ?? [],
      stripped: policy ? [...policy.stripped] : [],
      errors: pageErrors(),
      leftFor,
      followedLink: leaving.byLink,
      neverChanged: decisions > 1 && (ended ?? "time") === "time" && changes.none(view.score),
      scoreNeverChanged: changes.sameScore(view.score),
      steps: steps.map(exportTimestep),
    }),
  };
}
