// Numbers and states as the page writes them.

import { h } from "./dom.js";

const MAX_FACTS = 150;
const HUES = 5;
const SHORT_ARRAY = 60;

/** How an episode ended: a label, and its colour's class. */
export const ENDINGS = { over: ["Game over", "bad"], won: ["Won", "good"], time: ["Time up", "cool"] };

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });

export const number = (value) => (value == null ? "–" : (Math.abs(value) >= 1000 ? whole : fine).format(value));
export const counted = (count, noun) => `${whole.format(count)} ${noun}${count === 1 ? "" : "s"}`;
export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** For a `data-hue`. The first, which is the idle action's, is grey. */
export const hueOf = (index) => (index ? ((index - 1) % HUES) + 1 : 0);

export function minutesAndSeconds(total) {
  return `${Math.floor(total / 60)}:${String(Math.floor(total % 60)).padStart(2, "0")}`;
}

/** Each value with its path, written as a rule would read it. */
function* leaves(value, path) {
  const entries = value && typeof value === "object" ? Object.entries(value) : [];
  if (!entries.length) yield [path || "state", value];
  else if (Array.isArray(value) && JSON.stringify(value).length <= SHORT_ARRAY && typeof value[0] !== "object") {
    yield [path || "state", value];
  } else {
    for (const [key, item] of entries) {
      yield* leaves(item, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
    }
  }
}

const written = (value) => (typeof value === "number" ? String(Number(value.toFixed(3))) : JSON.stringify(value));

/** The rows of a `dl.facts`. */
export function facts(state) {
  const all = [...leaves(state, "")];
  const rows = all.slice(0, MAX_FACTS).map(([path, value]) => {
    return [h("dt", {}, path), h("dd", { class: value === null ? "nothing" : typeof value }, written(value))];
  });
  return [rows, all.length > MAX_FACTS && h("dt", {}, `and ${all.length - MAX_FACTS} more`)];
}
