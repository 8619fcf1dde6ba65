// Text that a game draws glyph by glyph, from sprites, rectangles or paths. To do that it must take a string apart, so
// the draws that follow such a call are that string. A string that is only indexed, as `text[i]`, goes unseen.

import { native, wrap } from "../natives.js";
import { clock, stages } from "../time/clock.js";

const MAX_LENGTH = 200;
const MAX_IN_FRAME = 60;
const GLYPH_ROWS = 9;
const GLYPH_DATA = /^[01 .#x*_-]{3,}$|^[\da-f]{9,}$|^\S{25,}$|[^\P{Cc}\n]/iu;
const WORDS = /\p{L}{2}.*[ \d]|^[\p{L}\d .,:!?'%/+-]+$/u;
const lowerCase = Function.prototype.call.bind(String.prototype.toLowerCase);

/** A draw's string, as { text }. A symbol stays out of the raw input's JSON, and goes along when the draw is copied. */
const SPELLED = Symbol("spelled");

const spelling = { listening: false, current: null, inFrame: [], frame: 0 };

/** Marks a draw as part of the string that is being drawn, if there is one. */
export function spell(draw) {
  if (!spelling.current) return;
  spelling.current.draws++;
  draw[SPELLED] = spelling.current;
}

function note(text) {
  const { current } = spelling;
  if (typeof text !== "string" || text.length > MAX_LENGTH || !text) return;
  if (current && text.length === 1) {
    if (current.letters-- > 0 && lowerCase(current.text).includes(lowerCase(text))) return;
    if (current.hasData && /[01]/.test(text)) return;
  } else if (current && GLYPH_DATA.test(text) && (!current.draws || current.hasData)) {
    current.hasData = true;
    return;
  }
  if (!WORDS.test(text)) return;
  spelling.current = { text, draws: 0, letters: text.length > 1 ? 3 * text.length : 0, hasData: false };
  if (spelling.frame !== clock.frame) Object.assign(spelling, { frame: clock.frame, inFrame: [] });
  if (spelling.inFrame.length < MAX_IN_FRAME && text.length > 1) spelling.inFrame.push(text);
}

/** For each method of strings, what a call is taking apart, if anything. */
const TAKEN_APART = {
  split: (text, separator) => separator === "" && text,
  [Symbol.iterator]: (text) => text,
  toUpperCase: (text) => text,
  toLowerCase: (text) => text,
  charAt: (text, index) => !index && text,
  charCodeAt: (text, index) => !index && text,
  codePointAt: (text, index) => !index && text,
  indexOf: (font, letter) => font.length > 9 && letter?.length === 1 && letter,
};

export function installBitmapText(win) {
  for (const name of Reflect.ownKeys(TAKEN_APART)) {
    const noting = (original) =>
      function (first) {
        if (spelling.listening) note(TAKEN_APART[name](this, first));
        return original.apply(this, arguments);
      };
    wrap(win.String.prototype, name, noting);
  }
  if (win !== window) return;
  stages.pending.push(() => void Object.assign(spelling, { listening: true, current: null }));
  stages.close.push(() => void Object.assign(spelling, { listening: false, current: null }));
}

/** The box of the draws from `first` on that lie in one line of text, or null if they are too few to spell it. */
function lineFrom(draws, first) {
  const { x, y, w, h, kind, image, [SPELLED]: spelled } = draws[first];
  const [box, reach] = [{ x, y, right: x + w, bottom: y + h }, (kind === "image" ? 1.5 : GLYPH_ROWS) * Math.max(h, 1)];
  let count = 0;
  for (let at = first; draws[at]?.[SPELLED] === spelled; at++, count++) {
    const draw = draws[at];
    if (draw.kind !== kind || draw.image !== image || Math.abs(draw.y - y) > reach || draw.h > reach) break;
    if (draw.x > box.right + 3 * reach || draw.x < box.x - 3 * reach) break;
    Object.assign(box, { x: Math.min(box.x, draw.x), right: Math.max(box.right, draw.x + draw.w) });
    Object.assign(box, { y: Math.min(box.y, draw.y), bottom: Math.max(box.bottom, draw.y + draw.h) });
  }
  const letters = spelled.text.trim().split("\n")[0].replaceAll(" ", "").length;
  const line = { text: spelled.text, x: box.x, y: box.y, w: box.right - box.x, h: box.bottom - box.y };
  return kind !== "text" && count >= Math.min(letters, 12) && line.w >= line.h * Math.min(letters, 8) * 0.2
    ? line
    : null;
}

/** The strings that these draws spell, each as { text, x, y, w, h }. */
export function spelledIn(draws) {
  const starts = (draw, at) => draw[SPELLED] && draw[SPELLED] !== draws[at - 1]?.[SPELLED];
  return draws.flatMap((draw, at) => (starts(draw, at) && lineFrom(draws, at)) || []);
}

/** The strings that the last frame took apart. On WebGL, where no draw can be told from another, that is all there is. */
export const spelledLately = () =>
  clock.frame - spelling.frame > 2 ? [] : [...new native.Set(spelling.inFrame)].filter((it) => !GLYPH_DATA.test(it));
