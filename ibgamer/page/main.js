// Runs before any script of the page, and gives the host its commands as `__ibgamer`. If the game is in a frame of
// another origin, the top window passes them on to the copy of this script that runs there.

import { installWindow } from "./install.js";
import { askHost, call, poll, resume } from "./calls.js";
import { epochOf } from "./time/random.js";
import { makeDevices, withRealInput } from "./input/devices.js";
import { activity, makeEpisode } from "./episode/episode.js";
import { expression } from "./episode/expressions.js";
import { preview } from "./episode/preview.js";
import { Failure } from "./failure.js";
import { foreignFrame, greetParent } from "./windows/frames.js";
import { pageErrors } from "./containment/console.js";
import { followRefresh, leaving } from "./containment/navigation.js";
import { allowsWarmLoad } from "./containment/memory_cache.js";
import { clearTabStorage } from "./containment/storage.js";
import { autofocus } from "./input/focus.js";
import { makeInput } from "./input/actions.js";
import { makePolicy } from "./policy/policy.js";
import { native, toJson } from "./natives.js";
import { buttonPoints } from "./perception/buttons.js";
import { paint } from "./perception/paint.js";
import { queueingWebGl } from "./perception/webgl_queue.js";
import { follow, services } from "./windows/peers.js";
import { perceptions } from "./perception/index.js";
import { sandboxes } from "./policy/sandbox.js";
import { runSteps } from "./episode/start.js";
import { nondeterminism } from "./time/nondeterminism.js";
import { sounds } from "./time/audio_decoding.js";
import { deliverPending } from "./time/pending.js";
import { clock, runCallback, runFrame } from "./time/clock.js";
import { nextTask } from "./time/microtasks.js";
import { holdLoadEvent } from "./time/loads.js";
import { gameWindow } from "./windows/windows.js";

const LOAD_TIMEOUT_MS = 30000;

const entriesByType = performance.getEntriesByType.bind(performance);

async function finishLoading(loaded) {
  const tooLate = new native.Promise((resolve) => native.setTimeout(resolve, LOAD_TIMEOUT_MS));
  const announce = await native.Promise.race([loaded, tooLate]);
  if (!announce) throw new Failure("game", `it was still loading after ${LOAD_TIMEOUT_MS / 1000} s`);
  const status = window === top ? entriesByType("navigation")[0].responseStatus : 0;
  if (status >= 400) throw new Failure("game", `its address answered with HTTP ${status}`);
  await deliverPending();
  await runCallback(() => autofocus(document));
  await runCallback(announce);
  await deliverPending();
  followRefresh();
}

/** Whatever else came of `work`, it does not count if the game read pixels or sound that were skipped. */
async function unlessUnpainted(work) {
  const [outcome] = await native.Promise.allSettled([(async () => work())()]);
  if (paint.missed) throw new Failure("repaint", paint.missed);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

function tryPolicy(config) {
  try {
    return makePolicy(config);
  } catch {
    return null; // A sandboxed frame cannot open a realm. That matters only if the game is in it.
  }
}

export function boot(given) {
  const above = window === top ? null : greetParent();
  const config = above ? { ...given, frame: null } : given;
  const getWindow = () => gameWindow(config.frame);
  const perception = perceptions[config.perception](config, getWindow);
  const toHost = (request) => (above ? above.ask("input", [request]) : askHost(request));
  let box = { left: 0, top: 0, scale: 1 };
  const devices = makeDevices(config, getWindow, () => box, toHost);
  const perform = makeInput(devices, config.viewport);
  const loaded = new native.Promise((resolve) => holdLoadEvent(window, resolve));
  let policy, episode, loading, inner;

  const ready = async () => {
    await (loading ??= finishLoading(loaded));
    paint.skipping = config.paint || perception.needsPaint ? null : config.skip;
  };

  const commands = {
    /** Gives the first view; or, if the page wants to go elsewhere, where to and the step to go on from. */
    async start(firstStep, withRaw) {
      await ready();
      const stopped = () => leaving.url || foreignFrame(config.frame);
      const stage = { perform, getWindow, runFrame, stopped };
      const nextStep = await queueingWebGl(() => runSteps("start", config.start, firstStep, stage));
      if (leaving.url) return { leavingFor: leaving.url, nextStep };
      const foreign = foreignFrame(config.frame);
      if (foreign) {
        follow((inner = foreign.peer));
        activity.inPolicy = Boolean(config.policy);
        return inner.ask("lead", [foreign.box, nextStep, withRaw]);
      }
      if (config.policy && !policy)
        throw new Failure(
          "definition",
          "frame: a policy cannot run in a sandboxed frame. Give the frame's own address as `url`",
        );
      for (let frame = 0; frame < config.idleFrames; frame++) await runFrame();
      if (!above) await perception.prepare?.();
      episode = makeEpisode(config, { perception, policy, perform, getWindow });
      await episode.begin();
      return episode.view(withRaw);
    },
    async perform(action, frames) {
      perform(action, null, 0);
      for (let frame = 0; frame < frames; frame++) await runFrame();
    },
    advance: (choice, until) => episode.advance(choice, until),
    async step(choice, withRaw) {
      await queueingWebGl(() => episode.step(choice));
      return episode.view(withRaw);
    },
    async run(until, forced, withRaw) {
      await queueingWebGl(() => episode.run(until, forced));
      return episode.view(withRaw);
    },
    frames: () => episode.frames(),
    rawOfFrame: (frame) => episode.rawOfFrame(frame),
    result: () => episode.result(),
    preview: (source) => toJson(preview(expression("--eval", source, getWindow)())),
    buttonPoints,
    errors: () => nextTask().then(pageErrors),
    nondeterminism: () => [...nondeterminism],
  };
  const command = (name, args) =>
    unlessUnpainted(() => (inner ? inner.ask("command", [name, args]) : commands[name](...args)));

  // A page can forge a peer's notes, so each side serves only the one window that it should.
  const onlyFor =
    (getPeer, serve) =>
    (peer, ...args) =>
      peer === getPeer() ? serve(...args) : null;
  services.ready = ready;
  services.input = onlyFor(
    () => inner,
    (request) => withRealInput(() => askHost(request)),
  );
  services.command = onlyFor(() => above, command);
  services.lead = onlyFor(
    () => above,
    (place, ...args) => {
      box = place;
      follow(null);
      return command("start", args);
    },
  );

  const host = {
    installWindow: (win) => sandboxes.opening || installWindow(win, config, perception),
    call: (name, args) => call(() => command(name, args)),
    /** Gives, as JSON, what the next episode may skip: loading its scripts again, and decoding these sounds. */
    endEpisode() {
      clearTabStorage();
      return toJson(episode ? { warm: allowsWarmLoad(), sounds } : {});
    },
    ...{ poll, resume, activity },
  };
  Object.defineProperty(window, "__ibgamer", { value: Object.freeze(host) });
  clock.epochMs = epochOf(config.seed);
  if (config.policy) policy = above ? given.frame && tryPolicy(config) : makePolicy(config);
  installWindow(window, config, perception);
}
