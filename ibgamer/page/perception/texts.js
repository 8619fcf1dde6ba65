// The text that is on the screen, whether it is in the document, on a canvas or in an engine's scene.

import { dialogText } from "../containment/dialogs.js";
import { gameWindow } from "../windows/windows.js";
import { spelledIn, spelledLately } from "./bitmap_text.js";
import { screenBox } from "./screen.js";

const MAX_TEXTS = 400;
const MAX_LENGTH = 200;
const SHOW_TEXT = 4;
const UNSEEN = ["script", "style", "noscript", "template"];

const tidy = (text) => text.replace(/\s+/g, " ").trim().slice(0, MAX_LENGTH);

/** Gives a function from a box of a raw input to its middle, in fractions of the viewport. */
export function placer(frame, onCanvas, width, height) {
  const screen = screenBox(frame, onCanvas, width, height);
  return ({ x, y, w, h }) => [
    (screen.x + ((x + w / 2) * screen.w) / width) / innerWidth,
    (screen.y + ((y + h / 2) * screen.h) / height) / innerHeight,
  ];
}

/** Each is { text, at, element }. */
export function pageTexts(win, frame) {
  const { document: doc, innerWidth: width, innerHeight: height } = win;
  if (!doc.body) return [];
  const [texts, walker, range] = [[], doc.createTreeWalker(doc.body, SHOW_TEXT), doc.createRange()];
  if (dialogText()) texts.push({ text: tidy(dialogText()), at: [0.5, 0] });
  let place;
  while (texts.length < MAX_TEXTS && walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!/\S/.test(data) || UNSEEN.includes(element.localName)) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    range.selectNode(walker.currentNode);
    const { x, y, width: w, height: h } = range.getBoundingClientRect();
    if (!w || x >= width || y >= height || x + w <= 0 || y + h <= 0) continue;
    place ??= placer(frame, false, width, height);
    texts.push({ text: tidy(data), at: place({ x, y, w, h }), element });
  }
  return texts;
}

/** Joins the letters that were drawn one by one, from left to right, into words. */
function joined(things) {
  const lines = [];
  for (const thing of things) {
    const last = lines.at(-1);
    const gap = last?.isJoined && thing.x - last.x - last.w;
    const size = Math.max(thing.h, last?.h);
    if (
      thing.text.length === 1 &&
      last?.isJoined &&
      Math.abs(thing.y - last.y) < size &&
      gap > -size / 3 &&
      gap < 1.6 * size
    )
      Object.assign(last, {
        text: last.text + (gap > 0.7 * size ? " " : "") + thing.text,
        w: thing.x + thing.w - last.x,
      });
    else lines.push({ ...thing, isJoined: thing.text.length === 1 });
  }
  return lines;
}

/** Each line of text in the raw input of a canvas or an engine, as { text, at, spelled }. */
export function drawnTexts(raw, frame) {
  const things = raw.draws ?? raw.objects;
  const spelled = joined(spelledIn(raw.draws ?? [])).map((line) => ({ ...line, spelled: true }));
  const written = [...things.filter((thing) => thing.text), ...spelled].slice(-MAX_TEXTS);
  if (!things.length && gameWindow(frame).document.querySelector("canvas"))
    return spelledLately().map((text) => ({ text: tidy(text), at: [0.5, 0.5], spelled: true }));
  const place = written.length && placer(frame, true, raw.width, raw.height);
  return written.flatMap((thing) => {
    const lines = thing.text.split("\n");
    const h = thing.h / lines.length;
    const at = (row) => place({ ...thing, y: thing.y + row * h, h });
    return lines
      .map((line, row) => ({ text: tidy(line), at: at(row), spelled: thing.spelled }))
      .filter((it) => it.text);
  });
}
