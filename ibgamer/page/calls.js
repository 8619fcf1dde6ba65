// How the host calls the page. A call answers within half a second even if its work goes on, so silence means a hang.

import { Failure } from "./failure.js";
import { native, toJson } from "./natives.js";
import { nextTask } from "./time/microtasks.js";

const HEARTBEAT_MS = 500;

let outcome = null;
let answer = null;
let onResume = null;

function finish(result) {
  outcome = result;
  answer?.();
}

/** Gives { value }, { failure, message }, a request of `askHost`, or { busy } to be asked again. */
export function poll() {
  return new native.Promise((resolve) => {
    answer = () => {
      native.clearTimeout(heartbeat);
      resolve(toJson(outcome ?? { busy: true }));
      outcome = answer = null;
    };
    const heartbeat = native.setTimeout(answer, HEARTBEAT_MS);
    if (outcome) answer();
  });
}

/** Has the host send real "input", or look into "closures". Resolves when it calls `resume`. */
export function askHost(request, kind = "input") {
  return new native.Promise((resolve) => {
    onResume = resolve;
    finish({ [kind]: request });
  });
}

export function resume() {
  nextTask().then(onResume);
  return poll();
}

/** Starts `work` and polls it. */
export function call(work) {
  (async () => {
    try {
      finish({ value: (await work()) ?? null });
    } catch (error) {
      const { kind, message } = error instanceof Failure ? error : { kind: "game", message: String(error) };
      finish({ failure: kind, message });
    }
  })();
  return poll();
}
