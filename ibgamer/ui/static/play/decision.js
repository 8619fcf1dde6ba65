// The right column: the action, its probabilities, the state, and the rule that fired.

import { $, h, markCurrent, put, putIfChanged, setText } from "../dom.js";
import { dotted, facts, hueOf, number, seconds } from "../format.js";

const TOKEN = /("[^"]*"|'[^']*'|\b(?:and|or|not|in|if|else|is|None|True|False)\b|(?<![\w.])\d+(?:\.\d+)?)/;
const CERTAINTY = { rules: "Rules are certain: the first that matches decides.", random: "Every action is as likely." };

const kindOf = (token) => (/^\d/.test(token) ? "number" : /^["']/.test(token) ? "string" : "keyword");
const coloured = (text) =>
  text.split(TOKEN).map((part, at) => (at % 2 ? h("span", { class: kindOf(part) }, part) : part));

function ruleItem(rule) {
  const choices = Object.entries(rule.choose ?? {});
  const aim = rule.at && [" at ", coloured(rule.at.join(", "))];
  return h(
    "li",
    {},
    h("code", {}, rule.when ? coloured(rule.when) : "always", " → ", h("b", {}, rule.do ?? "the highest of"), aim),
    choices.map(([action, value]) => h("code", {}, h("b", {}, action), ": ", coloured(value))),
    rule.why && h("span", { class: "muted small" }, rule.why),
  );
}

function showRules(game, version, frame) {
  const rules = version?.rules;
  setText($("rules-version"), version && `v${version.number}`);
  putIfChanged($("rules"), version?.hash ?? null, () =>
    rules
      ? [
          rules.rules.map(ruleItem),
          rules.rules.every((rule) => rule.when) &&
            h("li", { class: "fallback" }, h("code", {}, "otherwise → ", h("b", {}, game.actions[0]))),
        ]
      : h("p", { class: "faint small" }, "Random play follows no rules."),
  );
  const params = Object.entries(rules?.params ?? {}).map(([name, param]) => [name, param.value]);
  putIfChanged($("params"), params, () => params.length > 0 && facts(Object.fromEntries(params)));
  const items = [...$("rules").querySelectorAll("li")];
  const fired = frame?.ruled && items[frame.ruled.rule ?? rules?.rules.length];
  if (fired && !fired.ariaCurrent && !$("rules-box").matches(":hover, :focus")) reveal(fired);
  items.forEach((item) => markCurrent(item, item === fired));
}

/** Not `scrollIntoView`, which would also move the page. */
function reveal({ offsetTop, offsetHeight }) {
  const box = $("rules-box");
  box.scrollTop = Math.min(offsetTop, Math.max(box.scrollTop, offsetTop + offsetHeight - box.clientHeight));
}

function showProbabilities(actions, engine, decision) {
  const probabilities = actions.map((name, action) => {
    if (!decision) return 0;
    return (
      decision.probabilities?.[action] ?? (engine === "random" ? 1 / actions.length : +(action === decision.action))
    );
  });
  putIfChanged($("probabilities"), [actions, probabilities, decision?.action], () =>
    probabilities.map((probability, action) => {
      const on = action === decision?.action && "on";
      return [
        h("span", { class: on }, actions[action]),
        h("span", { class: "bar", "data-hue": hueOf(action), style: { "--filled": `${100 * probability}%` } }),
        h("output", { class: on, "aria-live": "off" }, decision ? `${Math.round(100 * probability)}%` : "–"),
      ];
    }),
  );
  setText($("certainty"), CERTAINTY[engine] ?? "The lit rule is what the rules would have done.");
}

function reason(actions, engine, { decision, ruled }) {
  const aim = decision.at && `at ${decision.at.map(number).join(", ")}`;
  if (engine === "rules")
    return dotted(aim, decision.rule === null ? "no rule matched" : `rule ${decision.rule + 1} fired`);
  if (!ruled) return dotted(aim, "by chance");
  return ruled.action === decision.action ? "the rules agree" : `the rules say ${actions[ruled.action]}`;
}

function showState(engine, frame) {
  const list = $("state");
  const absent = engine === "random" ? "Random play reads no state." : "It appears here during play.";
  if (!frame) list.style.minHeight = "";
  put(list, frame && engine !== "random" ? facts(frame.state) : h("dt", {}, absent));
  if (frame) list.style.minHeight = `${list.getBoundingClientRect().height}px`;
  const stripped = frame?.stripped ?? [];
  setText($("stripped"), frame && engine !== "random" ? `The guard stripped ${stripped.join(", ") || "nothing"}.` : "");
  $("stripped").className = `small ${stripped.length ? "warn" : "faint"}`;
}

export function showDecision(game, { engine, version }, frame) {
  const decision = frame?.decision;
  setText($("decision-number"), frame && `${number(frame.index)} at ${seconds(frame.game_ms)}`);
  const action = decision ? game.actions[decision.action] : "–";
  const why = decision ? reason(game.actions, engine, frame) : frame && "the episode has ended";
  putIfChanged($("action"), [action, why], () => [
    h("span", { class: `headline ${decision?.action ? "acts" : ""}` }, action),
    h("span", { class: "muted" }, why),
  ]);
  showProbabilities(game.actions, engine, decision);
  showState(engine, frame);
  showRules(game, engine === "random" ? null : game.history.find((each) => each.number === version), frame);
}
