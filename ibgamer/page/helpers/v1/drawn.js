// The look of what is drawn, or of an engine's object or a page's element.

import { sizeLevel, sizeWord, word } from "./looks.js";

const FAINT_ALPHA = 0.5;
const BAR_RATIO = 2.5;
const BAR_WORDS = ["", " tall", " wide"];
const MAX_KNOWN = 4096;
// An emoji or a sign is a picture, and no message.
const GLYPH = /^[^\p{L}\p{N}]+$/u;

let known = new Map();
let knownCount = 0;

/** With `isCell`, an element's look has its size, as a shape's does. Writing a look takes longer than finding it again. */
export function lookOf(entry, isCell) {
  const { image, crop, frame, text, color } = entry;
  if (text !== undefined) return remembered("text", text, -1, textLook, entry);
  if (entry.tag) {
    const name = entry.name ?? entry.classes?.[0] ?? entry.tag;
    return remembered(
      name,
      image ?? color,
      isCell ? -3 - sizeLevel(entry.w, entry.h) : -2,
      isCell ? cellLook : elementLook,
      entry,
    );
  }
  if (image && crop)
    return remembered(image, crop[0] * 1e5 + crop[1], Math.round(crop[2]) * 1e5 + Math.round(crop[3]), cropLook, entry);
  if (image) return remembered(image, frame, -1, frameLook, entry);
  const corners = entry.points?.length > 2 ? entry.points.length : 0;
  const style = (entry.outline ? 2 : 0) + (isFaint(entry) ? 1 : 0);
  const form = ((corners * 4 + style) * 3 + barOf(entry)) * 32 + sizeLevel(entry.w, entry.h);
  return remembered(entry.name ?? entry.shape ?? entry.kind, color, form, shapeLook, entry);
}

/** `write(entry)`, which must depend on nothing but the three keys. */
function remembered(first, second, third, write, entry) {
  const look = known.get(first)?.get(second)?.get(third);
  if (look) return look;
  if (++knownCount > MAX_KNOWN) [known, knownCount] = [new Map(), 0];
  const inner = (map, key) => map.get(key) ?? map.set(key, new Map()).get(key);
  return inner(inner(known, first), second).set(third, write(entry)).get(third);
}

const textLook = ({ text }) => `${GLYPH.test(text) ? "glyph" : "text"} ${word(text).replace(/\d+/g, "#")}`;
const cellLook = (entry) => `${elementLook(entry)} ${sizeWord(entry.w, entry.h)}`;
const cropLook = ({ image, crop }) =>
  `${word(image)} ${Math.round(crop[2])}x${Math.round(crop[3])} ${crop[0]},${crop[1]}`;

function elementLook({ name, classes, tag, image, color }) {
  return `${word(name ?? classes?.[0] ?? tag)} ${image ? word(image) : color ? roughColor(color) : "empty"}`;
}

function frameLook({ image, frame }) {
  if (frame === undefined) return word(image);
  const numbered = word(frame).replace(/(\D)[-_]?(\d+)(\.\w+)?$/, "$1 $2");
  return `${word(image)} ${numbered.replace(/[-_] /, " ")}`;
}

function shapeLook(entry) {
  const corners = entry.points?.length > 2 ? entry.points.length : "";
  const style = entry.outline ? "open-" : isFaint(entry) ? "faint-" : "";
  const shape = word(entry.name ?? style + (entry.shape ?? entry.kind) + corners);
  return `${shape} ${roughColor(entry.color)} ${sizeWord(entry.w, entry.h)}${BAR_WORDS[barOf(entry)]}`;
}

const isFaint = ({ alpha = 1, color }) =>
  alpha * (color?.startsWith("rgba") ? parseFloat(color.slice(color.lastIndexOf(",") + 1)) : 1) < FAINT_ALPHA;

/** It tells a paddle from a ball of the same colour and thickness. */
const barOf = ({ w, h, angle, points }) => (angle || points ? 0 : h > BAR_RATIO * w ? 1 : w > BAR_RATIO * h ? 2 : 0);

/** Colours that fade or shimmer share a word. */
function roughColor(color = "plain") {
  const channels = color[0] === "#" ? color.match(/\w\w/g)?.map((hex) => parseInt(hex, 16)) : color.match(/[\d.]+/g);
  if (!channels) return word(color);
  return `#${channels
    .slice(0, 3)
    .map((channel) => "05af"[Math.round(channel / 85)])
    .join("")}`;
}
