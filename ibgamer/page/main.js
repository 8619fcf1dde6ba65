// Runs in the top window before any script of the page, and gives the host its commands as `__ibgamer`.

import { call, poll } from "./calls.js";
import { STREAMS, epochOf, generator, installChance } from "./chance.js";
import { activity, makeEpisode } from "./episode.js";
import { sendButton, sendKey, sendMove } from "./events.js";
import { Failure } from "./failure.js";
import { forget, habits, installHabits } from "./habits.js";
import { makeHands } from "./hands.js";
import { makeMind } from "./mind.js";
import { native } from "./natives.js";
import { installPaint, paint } from "./paint.js";
import { perceptions } from "./perceptions/index.js";
import { realms } from "./realm.js";
import { runSteps } from "./start.js";
import { installAnimations } from "./time/animations.js";
import { settle } from "./time/arrivals.js";
import { runCallback, runFrame } from "./time/clock.js";
import { installDates } from "./time/dates.js";
import { holdLoadEvent, installLoads } from "./time/loads.js";
import { installTimers } from "./time/timers.js";
import { adoptWindow, gameWindow } from "./windows.js";

const LOAD_PATIENCE_MS = 30000;

async function finishLoading(loaded) {
  const tooLate = new native.Promise((resolve) => native.setTimeout(resolve, LOAD_PATIENCE_MS));
  const announce = await native.Promise.race([loaded, tooLate]);
  if (!announce) throw new Failure("game", `it was still loading after ${LOAD_PATIENCE_MS / 1000} s`);
  const status = performance.getEntriesByType("navigation")[0].responseStatus;
  if (status >= 400) throw new Failure("game", `its address answered with HTTP ${status}`);
  await settle();
  await runCallback(announce);
  await settle();
}

export function boot(config) {
  const getWindow = () => gameWindow(config.frame);
  const random = generator(config.seed, STREAMS.game);
  const perception = perceptions[config.perception](config, getWindow);
  const painted = config.paint || perception.needsPaint;
  const perform = makeHands({
    key: (key, down) => sendKey(getWindow(), key, down),
    move: sendMove,
    button: sendButton,
  });
  const loaded = holdLoadEvent(window);
  let mind, episode;

  function adopt(win) {
    if (realms.opening) return;
    adoptWindow(win);
    installTimers(win);
    installDates(win, epochOf(config.seed));
    installChance(win, random);
    installAnimations(win);
    installLoads(win);
    installHabits(win);
    if (!painted) installPaint(win);
    perception.install?.(win);
  }

  const commands = {
    /** Gives the first view; or, if the page wants to go elsewhere, where to and the step to go on from. */
    async start(firstStep, withRaw) {
      await finishLoading(loaded);
      paint.skipping = !painted;
      const nextStep = await runSteps("start", config.start, firstStep, perform, getWindow);
      if (habits.leavingFor) return { leavingFor: habits.leavingFor, nextStep };
      for (let frame = 0; frame < config.idleFrames; frame++) await runFrame();
      if (paint.missed) throw new Failure("repaint", "");
      episode = makeEpisode(config, { perception, mind, perform, getWindow });
      await episode.begin();
      return episode.view(withRaw);
    },
    async step(choice, withRaw) {
      await episode.step(choice);
      return episode.view(withRaw);
    },
    async run(until, forced, withRaw) {
      await episode.run(until, forced);
      return episode.view(withRaw);
    },
    frames: () => episode.frames(),
    rawOfFrame: (frame) => episode.rawOfFrame(frame),
    result: () => episode.result(),
  };

  const host = { adopt, poll, forget, activity, call: (name, args) => call(() => commands[name](...args)) };
  Object.defineProperty(window, "__ibgamer", { value: Object.freeze(host) });
  mind = config.policy && makeMind(config);
  adopt(window);
}
