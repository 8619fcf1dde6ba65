// The right column: the action, its probabilities, the state, and the rule that fired.

import { $, h, markCurrent, put, putIfChanged, setText } from "../dom.js";
import { dotted, facts, hueOf, number, seconds } from "../format.js";
import { mark } from "../mark.js";

const TOKEN = /("[^"]*"|'[^']*'|\b(?:and|or|not|in|if|else|is|None|True|False)\b|(?<![\w.])\d+(?:\.\d+)?)/;
const CERTAINTY = { rules: "Rules are certain: the first that matches decides.", random: "Every action is as likely." };

const LEAST_BAR = 0.06;

// More digits than a score has, since close values decide.
const valueText = (value) => (value === null ? "ruled out" : String(Number(value.toPrecision(7))));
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
    choices.map(([action, value]) =>
      h(
        "code",
        { class: "option", "data-action": action },
        h("b", {}, action),
        " ",
        h("output", { "aria-live": "off" }),
        " ",
        coloured(value),
      ),
    ),
    rule.why && h("span", { class: "muted small" }, rule.why),
  );
}

function showRules(game, version, frame) {
  const rules = version?.rules;
  const marked = version?.decides_in_extractor;
  putIfChanged($("rules-version"), [version?.number, marked], () => [
    version && `v${version.number} `,
    marked && mark(),
  ]);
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
  items.forEach((item) => markCurrent(item, item === fired));
  for (const option of $("rules").querySelectorAll(".option")) {
    const [{ action }, isFired] = [option.dataset, option.parentNode === fired];
    setText(option.querySelector("output"), isFired && valueText(frame.values[action]));
    option.classList.toggle("best", isFired && action === game.actions[frame.ruled.action]);
  }
  if (fired && !$("rules-box").matches(":hover, :focus")) reveal(fired);
}

/** Of a rule that is taller than its box, the option that won. */
function reveal(rule) {
  const box = $("rules-box");
  const part = (rule.offsetHeight > box.clientHeight && rule.querySelector(".best")) || rule;
  scrollTo(box, rule.offsetTop + (part === rule ? 0 : part.offsetTop), part.offsetHeight);
}

/** Not `scrollIntoView`, which would also move the page. */
function scrollTo(box, top, height) {
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + height - box.clientHeight));
}

/** For each action, how full its bar is and its text. */
function probabilityBars(actions, engine, decision) {
  return actions.map((_, action) => {
    if (!decision) return [0, "–"];
    const even = engine === "random" ? 1 / actions.length : +(action === decision.action);
    const probability = decision.probabilities?.[action] ?? even;
    return [probability, `${Math.round(100 * probability)}%`];
  });
}

function valueBars(actions, values) {
  const eligible = Object.values(values).filter((value) => value !== null);
  const [low, high] = [Math.min(...eligible), Math.max(...eligible)];
  const share = (value) => (high > low ? LEAST_BAR + ((1 - LEAST_BAR) * (value - low)) / (high - low) : 1);
  return actions.map((name) => {
    if (!Object.hasOwn(values, name)) return [0, "–"];
    return [values[name] === null ? 0 : share(values[name]), valueText(values[name])];
  });
}

function showBars(actions, engine, frame) {
  const decision = frame?.decision;
  const hasValues = engine === "rules" && Object.keys(frame?.values ?? {}).length > 0;
  const bars = hasValues ? valueBars(actions, frame.values) : probabilityBars(actions, engine, decision);
  putIfChanged($("probabilities"), [actions, bars, decision?.action], () =>
    bars.map(([share, text], action) => {
      const on = action === decision?.action && "on";
      return [
        h("span", { class: on }, actions[action]),
        h("span", { class: "bar", "data-hue": hueOf(action), style: { "--filled": `${100 * share}%` } }),
        h("output", { class: on, "aria-live": "off" }, text),
      ];
    }),
  );
  const [list, chosen] = [$("probabilities"), $("probabilities").querySelector(".on")];
  if (chosen && !list.matches(":hover")) scrollTo(list, chosen.offsetTop, chosen.offsetHeight);
  const usual = CERTAINTY[engine] ?? "The lit rule is what the rules would have done.";
  setText($("certainty"), hasValues ? "Each action's value. The first of the highest wins." : usual);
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
  put(list, frame && engine !== "random" ? facts(frame.state) : h("dt", {}, absent));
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
  showBars(game.actions, engine, frame);
  showState(engine, frame);
  showRules(game, engine === "random" ? null : game.history.find((each) => each.number === version), frame);
}
