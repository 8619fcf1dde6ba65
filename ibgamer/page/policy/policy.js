// The policy in the page: raw input, through the extractor and the guard, to a state and a decision: the rules' or Laya's.

import { Failure } from "../failure.js";
import { makeGuard } from "./guard.js";
import { makeLaya } from "./laya.js";
import { native } from "../natives.js";
import { operators } from "./operators.js";
import { openSandbox } from "./sandbox.js";

const MAX_STRIPPED = 50;
// An extractor that always returns, but only just, would hold an episode for hours.
const SPARE_MS = 5000;
const ALLOWED_MS = 20;
// The host counts from the last answer that it had, which may be this much older than the call.
const HOST_HEAD_START_MS = 1000;

export function makePolicy({ policy, actions, seed }) {
  const extract = openSandbox(policy.extractor, policy.params, seed, policy.helpers);
  const guard = makeGuard(actions.map((action) => action.name));
  const rules = policy.rules && native.eval(policy.rules)(operators, policy.params);
  const choose = policy.model ? makeLaya(policy.model) : rules;
  const stripped = new native.Set();
  const report = (path) => stripped.size < MAX_STRIPPED && stripped.add(path);
  const micros = [];
  let spareMs = SPARE_MS;
  let began;
  return {
    stripped,
    micros,
    /** `choice` is [rule, action, x, y], or null for the idle action. Laya's has its probabilities too. */
    decide(rawJson, bytes, infoJson) {
      began = native.now();
      const state = guard(native.parse(extract(rawJson, bytes, infoJson)), report);
      const choice = choose ? choose(state) : null;
      const spentMs = native.now() - began;
      micros.push(Math.round(spentMs * 1000));
      spareMs = Math.min(SPARE_MS, spareMs + ALLOWED_MS - spentMs);
      if (spareMs < 0) throw new Failure("policy", `it takes ${Math.round(spentMs)} ms a decision; aim for under 1 ms`);
      return { state, choice };
    },
    /** What the rules say of a result of `decide`. Where Laya decides, they run only now. */
    ruled: ({ state, choice }) => (policy.model ? rules(state) : choice),
    /** Call after the promise jobs of `decide`. Play must not go on if they ended only because the host stopped them. */
    checkTime() {
      if (native.now() - began > SPARE_MS - HOST_HEAD_START_MS) throw new Failure("policy", "it ran for 5 s");
    },
  };
}
