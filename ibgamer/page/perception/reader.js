// The `ibgamer` object of a game.yaml's expressions: it reads the screen and closures, for games that keep their state private.

import { clock } from "../time/clock.js";
import { findScope } from "./closures.js";
import { drawnTexts, pageTexts } from "./texts.js";

const NUMBER = /(?:(?<![\p{L}\d])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/gu;
const BARE_NUMBER = /^[^\p{L}\d]*\d[\d,.]*\s?\p{L}?[^\p{L}\d]*$/u;
// How far a number may be from its label or its point, as a fraction of the viewport.
const REACH = { label: 0.3, point: 0.08 };

const folded = (text) => String(text).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
const numbersIn = (text) => (text.match(NUMBER) ?? []).map((digits) => Number(digits.replaceAll(",", "")));

function nearest(texts, [x, y], reach) {
  const distance = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  const near = texts.filter((it) => BARE_NUMBER.test(it.text) && distance(it) <= reach);
  return numbersIn(near.sort((one, other) => distance(one) - distance(other))[0]?.text ?? "")[0];
}

function labelled(texts, label) {
  const places = texts.flatMap(({ text, at }) => {
    const parts = folded(text).split(label);
    return parts.slice(1).map((after, index) => ({ before: parts[index], after, at }));
  });
  // "Score" means "Score: 3" sooner than "High score: 90".
  const isTail = ({ before }) => Number(/\p{L}[ -]?$/u.test(before));
  for (const { before, after, at } of places.sort((one, other) => isTail(one) - isTail(other))) {
    const following = /^[^\p{L}\d]*\d/u.test(after) ? numbersIn(after)[0] : undefined;
    const leading = /\d\s*$/.test(before) ? numbersIn(before).at(-1) : undefined;
    const value = following ?? leading ?? (/\p{L}/u.test(after) ? undefined : nearest(texts, at, REACH.label));
    if (value !== undefined) return value;
  }
}

function inElement(win, selector) {
  const element = win.document.querySelector(selector);
  if (!element) return undefined;
  const own = Array.from(element.childNodes, (node) => (node.nodeType === node.TEXT_NODE ? node.data : " "));
  return numbersIn(`${own.join("")} ${element.textContent}`)[0];
}

export const spriteName = (thing) => [thing.name, thing.image, thing.frame].filter((it) => it?.trim).join(" ");

let glancing = false;

/** Runs `look` without the reader remembering what it saw, so that an extra look does not change the episode. */
export function glance(look) {
  glancing = true;
  try {
    return look();
  } finally {
    glancing = false;
  }
}

function remember(map, key, value) {
  if (!glancing) map.set(key, value);
  return value;
}

/** `see` gives the raw input of whatever draws the game's canvas. `closures.scopes` are those that were opened. */
export function makeReader(see, frame, getWindow, closures) {
  const [lastNumbers, peaks] = [new Map(), new Map()];
  let seen = {};
  let [lastIds, hasRestarted] = [new Set(), false];

  function look() {
    if (seen.frame !== clock.frame) seen = { frame: clock.frame };
    return (seen.raw ??= see());
  }
  function texts() {
    const raw = look();
    return (seen.texts ??= [...drawnTexts(raw, frame), ...pageTexts(getWindow(), frame)]);
  }
  function find(where) {
    if (typeof where === "string" && where.trim()) return labelled(texts(), folded(where));
    if (where?.in) return inElement(getWindow(), where.in);
    if (where?.near) return nearest(texts(), where.near, REACH.point);
    throw new TypeError('ibgamer.number takes a label, {in: "SELECTOR"} or {near: [x, y]}');
  }

  return Object.freeze({
    texts: () => texts().map(({ text }) => text),
    shows: (words) => folded(texts().reduce((all, { text }) => `${all} ${text}`, "")).includes(folded(words)),
    /** The last one seen, since an end screen often hides the score. */
    number(where) {
      const key = JSON.stringify(where);
      return remember(lastNumbers, key, find(where) ?? lastNumbers.get(key) ?? 0);
    },
    sprites: () => (look().draws ?? look().objects).map(spriteName).filter(Boolean),
    scenes: () => look().scenes ?? [],
    /** An engine that starts a scene again makes all its objects anew. */
    restarted() {
      const ids = (look().objects ?? []).map(({ id }) => id);
      const isNew = ids.length > 0 && lastIds.size > 1 && !ids.some((id) => lastIds.has(id));
      if (ids.length && !glancing) [lastIds, hasRestarted] = [new Set(ids), hasRestarted || isNew];
      return hasRestarted || isNew;
    },
    variable(...names) {
      const read = findScope(closures.scopes, names)?.readers.get(names[0]);
      if (read) return read();
      throw new ReferenceError(`no closure or module had a variable ${names.join(" beside ")} when play began`);
    },
    peak: (value, name = "") => remember(peaks, name, Math.max(value, peaks.get(name) ?? -Infinity)),
  });
}

/** Puts `reader` in a window, where a loop over the globals does not meet it. */
export const offer = (win, reader) => Object.defineProperty(win, "ibgamer", { value: reader, configurable: true });
