// The candidates for the score and the end, with what each gives in the preview. Choosing one fills its field.

import { $, h, put, setText } from "../dom.js";
import { number } from "../format.js";

const KEYS = ["score", "over"];
const UNREADABLE = "Cannot be read";
const WORDS = {
  score: {
    now: (value) => (typeof value === "number" ? number(value) : UNREADABLE),
    earlier: (values) =>
      `Earlier plays reached ${[...new Set([Math.min(...values), Math.max(...values)])].map(number).join(" to ")}.`,
  },
  over: {
    now: (value) => (value === null ? UNREADABLE : value === false ? "Not yet" : `Over at ${value.toFixed(1)} s`),
    earlier: (values) => `It ended ${values.filter(Boolean).length} of ${values.length} earlier plays.`,
  },
};

const fields = $("add-goal").elements;
const buttonsOf = (key) => [...$(`add-${key}-choices`).querySelectorAll("button")];

/** The expression in the field of `score` or `over`, unless that reads a text. */
export const chosen = (key) => (fields[`${key}_is_text`].value ? null : fields[key].value.trim());

/** As if the user had typed it, so that it is kept like any edit. */
export function choose(key, expression) {
  fields[`${key}_is_text`].value = "";
  fields[key].value = expression;
  for (const field of [fields[`${key}_is_text`], fields[key]]) {
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  fields[key].dispatchEvent(new Event("change", { bubbles: true }));
}

export function markChosen() {
  for (const key of KEYS) {
    for (const button of buttonsOf(key)) button.ariaPressed = String(button.value === chosen(key));
  }
}

export function offerChoices(candidates) {
  for (const key of KEYS) {
    const row = ({ value, name, reason, values }) =>
      h(
        "button",
        { type: "button", class: "choice", value, click: () => choose(key, value) },
        h("b", { title: value }, name),
        h("span", { class: "now mono" }),
        h("small", { class: "muted" }, `${reason} ${values.length ? WORDS[key].earlier(values) : ""}`),
      );
    put($(`add-${key}-choices`), candidates[key].map(row));
    setText($(`add-${key}-now`), "");
  }
}

/** From a view of the preview. */
export function showValues({ candidates, entries }) {
  for (const key of KEYS) {
    const { now } = WORDS[key];
    buttonsOf(key).forEach((button, index) => setText(button.querySelector(".now"), now(candidates[key][index])));
    setText($(`add-${key}-now`), key in entries ? now(entries[key]) : "");
  }
}
