// The perception with which survey/probe.py looks at a page that it knows nothing about. No game.yaml can name it.

import { makeDigest } from "../episode/digest.js";
import { native, toJson } from "../natives.js";
import { clock } from "../time/clock.js";
import { installBitmapText } from "./bitmap_text.js";
import { installClosures } from "./closures.js";
import { installLayout, layoutOf, mainCanvas, selectorOf, showsWebGl } from "./layout.js";
import { makeMarks } from "./marks.js";
import { makeReader, offer, spriteName } from "./reader.js";
import { makePerceptions } from "./registry.js";
import { drawnTexts, pageTexts, placer } from "./texts.js";
import { watchVariables } from "./variables.js";

const PERCEPTIONS = ["phaser", "pixi", "cocos", "three", "canvas2d", "dom", "pixels"];
const MAX_NAMES = 200;
const OPAQUE_IMAGE = /^(pixels|canvas)-/;

/** Each name on show, as `ibgamer.sprites()` has it or # or . and an element's id and classes, with the point of one bearer. */
function spritesOf(raw, frame, onCanvas) {
  const [sprites, objects] = [new native.Map(), raw.draws ?? raw.objects ?? []];
  let place;
  for (const object of objects) {
    if (!(object.name || object.image || object.frame || object.classes) || sprites.size >= MAX_NAMES) continue;
    const mark = object.tag ? (object.name ? "#" : ".") : "";
    const name = mark + [spriteName(object), ...(object.classes ?? [])].join(" ").trim();
    place ??= placer(frame, onCanvas, raw.width, raw.height);
    if (!sprites.has(name)) sprites.set(name, place(object));
  }
  return [...sprites];
}

function checksumOf({ data, ...raw }, texts) {
  const digest = makeDigest();
  digest.addText(toJson([raw, texts]));
  if (data) digest.addBytes(data);
  return digest.value();
}

export function probe(config, getWindow) {
  const several = makePerceptions(PERCEPTIONS, config, getWindow);
  const drawn = () => several.each[several.engine() ?? "canvas2d"].see();
  const closures = { scopes: [] };
  const reader = makeReader(drawn, config.frame, getWindow, closures);
  let variables = null;

  function choose(win, raw) {
    if (several.engine()) return several.engine();
    if (!mainCanvas(win)) return "dom";
    const isReadable = !raw.draws.length || raw.draws.some((draw) => !OPAQUE_IMAGE.test(draw.image));
    return isReadable && !showsWebGl(win) ? "canvas2d" : "pixels";
  }

  function see() {
    const [win, raw, marks] = [getWindow(), drawn(), makeMarks()];
    const [perception, elements] = [choose(win, raw), several.each.dom.see()];
    const pixels = perception === "pixels" && config.paint ? several.each.pixels.see() : null;
    const [onCanvas, inPage] = [drawnTexts(raw, config.frame), pageTexts(win, config.frame)];
    const texts = [...onCanvas, ...inPage].map(({ text, at, element, spelled }) => {
      marks.addText(text, at);
      return [text, at, element && /\d/.test(text) ? selectorOf(element) : null, Boolean(spelled)];
    });
    for (const things of [elements, raw]) marks.addThings(things);
    if (pixels) marks.addPixels(pixels);
    variables?.look();
    return {
      perception,
      canvas: checksumOf(pixels ?? raw, pixels && raw),
      elements: checksumOf(
        elements,
        inPage.map(({ text }) => text),
      ),
      frame: clock.frame,
      page: win.location.pathname,
      scenes: raw.scenes ?? [],
      restarted: reader.restarted(),
      texts,
      sprites: [...spritesOf(raw, config.frame, true), ...spritesOf(elements, config.frame, false)],
      marks: marks.value(),
    };
  }

  const commands = {
    layout: () => layoutOf(getWindow(), config.frame, drawn()),
    variables: () => toJson([variables.changes(), variables.checksum() + Math.random()]),
  };

  return {
    see,
    async prepare() {
      if (config.watchesVariables) variables = await watchVariables(getWindow(), closures);
    },
    install(win) {
      several.install(win);
      offer(win, reader);
      for (const install of [installLayout, installBitmapText, installClosures]) install(win);
      if (win === window) Object.defineProperty(win, "__ibgamerProbe", { value: commands });
    },
  };
}
