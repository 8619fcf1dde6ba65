// The perception with which survey/probe.py looks at a page that it knows nothing about. No game.yaml can name it.

import { makeDigest } from "../episode/digest.js";
import { native, toJson, wrap } from "../natives.js";
import { clock } from "../time/clock.js";
import { largest, shownCanvases } from "./canvases.js";
import { before } from "./hooks.js";
import { makeReader, offer, spriteName } from "./reader.js";
import { screenBox } from "./screen.js";
import { makePerceptions } from "./registry.js";
import { drawnTexts, pageTexts, placer } from "./texts.js";
import { makeVariables } from "./variables.js";

const PERCEPTIONS = ["phaser", "pixi", "cocos", "three", "canvas2d", "dom", "pixels"];
const EVENTS = {
  keys: /^key(down|up|press)$/,
  mouse: /^(click|(mouse|pointer)(down|up|move))$/,
  touch: /^touchstart$/,
};
const HANDLERS = ["keydown", "keyup", "keypress", "click", "mousedown", "mouseup", "mousemove", "pointerdown"];
const MAX_NAMES = 200;
const MIN_CANVAS_AREA = 100 * 100;
const SEARCH_EVERY_FRAMES = 180;

function selectorOf(element) {
  const classes = Array.from(element.classList, (name) => `.${CSS.escape(name)}`);
  const choices = [...(element.id ? [`#${CSS.escape(element.id)}`] : []), ...classes, element.localName];
  return choices.find((selector) => element.ownerDocument.querySelectorAll(selector).length === 1);
}

function mainCanvas(win) {
  const canvas = largest(shownCanvases(win));
  return canvas && canvas.clientWidth * canvas.clientHeight >= MIN_CANVAS_AREA ? canvas : null;
}

function largestFrame(win) {
  const area = (frame) => frame.clientWidth * frame.clientHeight;
  const [frame] = [...win.document.querySelectorAll("iframe")].sort((one, other) => area(other) - area(one));
  if (!frame || area(frame) < 4 * MIN_CANVAS_AREA) return null;
  return { selector: selectorOf(frame), address: frame.src, reachable: Boolean(frame.contentDocument) };
}

/** Each name on show, as `ibgamer.sprites()` has it or an element's id and classes, with the point of one bearer. */
function spritesOf(raw, frame, onCanvas) {
  const [sprites, objects] = [new native.Map(), raw.draws ?? raw.objects ?? []];
  const place = objects.length && placer(frame, onCanvas, raw.width, raw.height);
  for (const object of objects) {
    if (object.kind === "text" || sprites.size >= MAX_NAMES) continue;
    const name =
      [(object.tag && object.name ? "#" : "") + spriteName(object), ...(object.classes ?? [])].join(" ").trim() ||
      `(${object.shape ?? object.kind})`;
    sprites.set(name, place(object));
  }
  return [...sprites];
}

export function probe(config, getWindow) {
  const several = makePerceptions(PERCEPTIONS, config, getWindow);
  const [listenedFor, variables, paths] = [new native.Set(), new native.WeakMap(), new native.Map()];
  const drawn = () => several.each[several.engine() ?? "canvas2d"].see();
  const reader = makeReader(drawn, config.frame, getWindow);
  let names = null;
  let searched = -Infinity;

  function choose(win) {
    if (several.engine()) return several.engine();
    if (!mainCanvas(win)) return "dom";
    return drawn().draws.some((draw) => !draw.image?.startsWith("pixels-")) ? "canvas2d" : "pixels";
  }

  function values(win) {
    if (!names) return {};
    if (clock.frame - searched >= SEARCH_EVERY_FRAMES) {
      searched = clock.frame;
      for (const path of variables.get(win.Object).find(names)) paths.set(path.join("."), path);
    }
    return Object.fromEntries([...paths].map(([name, path]) => [name, variables.get(win.Object).valueAt(path)]));
  }

  function see() {
    const win = getWindow();
    const perception = choose(win);
    const { data, ...raw } = several.each[perception].see();
    const onCanvas = perception !== "dom";
    const written = [...(onCanvas && !data ? drawnTexts(raw, config.frame) : []), ...pageTexts(win, config.frame)];
    const texts = written.map(({ text, at, element }) => [text, at, element && /\d/.test(text) && selectorOf(element)]);
    const digest = makeDigest();
    digest.addText(toJson([raw, texts]));
    if (data) digest.addBytes(data);
    const [scenes, restarted] = [raw.scenes ?? [], reader.restarted()];
    const sprites = spritesOf(raw, config.frame, onCanvas);
    const page = win.location.pathname;
    const facts = { perception, checksum: digest.value(), frame: clock.frame, page, scenes, restarted };
    return { ...facts, texts, sprites, variables: values(win) };
  }

  function layout() {
    const win = getWindow();
    const [canvas, root] = [mainCanvas(win), win.document.documentElement];
    const size = canvas ? [canvas.width, canvas.height] : [win.innerWidth, win.innerHeight];
    const { x, y, w, h } = screenBox(config.frame, Boolean(canvas), ...size);
    const holders = [win, win.document, ...win.document.querySelectorAll("*")];
    const types = [...listenedFor, ...HANDLERS.filter((type) => holders.some((holder) => holder[`on${type}`]))];
    return {
      title: document.title,
      box: [x, y, w, h],
      extent: canvas || config.frame ? [x + w, y + h] : [root.scrollWidth, root.scrollHeight],
      iframe: canvas || config.frame ? null : largestFrame(win),
      devices: Object.keys(EVENTS).filter((kind) => types.some((type) => EVENTS[kind].test(type))),
    };
  }

  const commands = {
    layout,
    watch: (lexical) => void (names = lexical),
    checksum: () => variables.get(getWindow().Object).checksum(names ?? []),
  };

  return {
    see,
    install(win) {
      several.install(win);
      offer(win, reader);
      variables.set(win.Object, makeVariables(win));
      const noteType = before((type) => listenedFor.add(type));
      wrap(win.EventTarget.prototype, "addEventListener", noteType);
      if (win === window) Object.defineProperty(win, "__ibgamerProbe", { value: commands });
    },
  };
}
