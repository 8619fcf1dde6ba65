// The text that is on the screen, whether it is in the document, on a canvas or in an engine's scene.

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

/** Each line of text in the raw input of a canvas or an engine, as { text, at }. */
export function drawnTexts(raw, frame) {
  const written = (raw.draws ?? raw.objects).filter((thing) => thing.text).slice(-MAX_TEXTS);
  const place = written.length && placer(frame, true, raw.width, raw.height);
  return written.flatMap((thing) => {
    const lines = thing.text.split("\n");
    const h = thing.h / lines.length;
    const all = lines.map((line, row) => ({ text: tidy(line), at: place({ ...thing, y: thing.y + row * h, h }) }));
    return all.filter((line) => line.text);
  });
}
