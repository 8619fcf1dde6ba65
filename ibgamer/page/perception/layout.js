// For the probe: where a page's game is, what could be clicked on it, and what it listens for.

import { native, wrap } from "../natives.js";
import { largest, shownCanvases } from "./canvases.js";
import { before } from "./hooks.js";
import { screenBox } from "./screen.js";
import { placer } from "./texts.js";

const EVENTS = {
  keys: /^key(down|up|press)$/,
  mouse: /^(click|(mouse|pointer)(down|up|move))$/,
  touch: /^touchstart$/,
  wheel: /wheel$/,
};
const HANDLERS = "keydown keyup keypress click mousedown mouseup mousemove pointerdown touchstart wheel".split(" ");
const CLICKS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const MIN_CANVAS_AREA = 50 * 50;
const MIN_FRAME_AREA = 200 * 200;
const MAX_TARGETS = 40;
const MAX_SOURCE = 20000;

const listeners = [];
const webGlCanvases = new native.WeakMap();

export function installLayout(win) {
  const noteListener = before(function (type, listener) {
    if (listeners.length < 2000) listeners.push({ target: this, type, listener });
  });
  wrap(win.EventTarget.prototype, "addEventListener", noteListener);
  const noteWebGl = (getContext) =>
    function () {
      const context = getContext.apply(this, arguments);
      if (context?.drawArrays) webGlCanvases.set(this, true);
      return context;
    };
  wrap(win.HTMLCanvasElement.prototype, "getContext", noteWebGl);
}

export const showsWebGl = (win) => shownCanvases(win).some((canvas) => webGlCanvases.has(canvas));

export function selectorOf(element) {
  const classes = Array.from(element.classList, (name) => `.${CSS.escape(name)}`);
  const choices = [...(element.id ? [`#${CSS.escape(element.id)}`] : []), ...classes, element.localName];
  return choices.find((selector) => element.ownerDocument.querySelectorAll(selector).length === 1);
}

export function mainCanvas(win) {
  const canvas = largest(shownCanvases(win));
  return canvas && canvas.clientWidth * canvas.clientHeight >= MIN_CANVAS_AREA ? canvas : null;
}

function largestFrame(win) {
  const area = (frame) => frame.clientWidth * frame.clientHeight;
  const [frame] = [...win.document.querySelectorAll("iframe")].sort((one, other) => area(other) - area(one));
  if (!frame || area(frame) < MIN_FRAME_AREA) return null;
  return { selector: selectorOf(frame), address: frame.src, reachable: Boolean(frame.contentDocument) };
}

/** The elements that take a click, each with what it says and its box. */
function clickable(win, all) {
  const clicked = new native.Set(all.filter(({ type }) => CLICKS.includes(type)).map(({ target }) => target));
  const pointer = (element) => element && win.getComputedStyle(element).cursor === "pointer";
  return Array.from(win.document.body?.querySelectorAll("*") ?? []).flatMap((element) => {
    const isControl = element.matches("button, input, a[href], label, summary, [role=button]");
    if (!(isControl || clicked.has(element) || (pointer(element) && !pointer(element.parentElement)))) return [];
    if (element.matches("canvas, :disabled") || (element.host && element.host !== win.location.host)) return [];
    const { x, y, width: w, height: h } = element.getBoundingClientRect();
    const label = element.textContent.trim() || element.value || element.alt || element.id || element.classList[0];
    return w ? [{ element, label: String(label ?? "").slice(0, 60), x, y, w, h }] : [];
  });
}

/** Those that are on top, each as [what it says, its point, whether it is an empty text field]. */
function elementTargets(win, frame, targets) {
  const place = placer(frame, false, win.innerWidth, win.innerHeight);
  const isField = (element) => element.matches("input:is(:not([type]), [type=text])") && !element.value;
  return targets
    .filter(({ element, x, y, w, h }) => element.contains(win.document.elementFromPoint(x + w / 2, y + h / 2)))
    .map((target) => [target.label, place(target), isField(target.element)]);
}

/** The points of what is drawn at the size of a button or a piece, the topmost first. */
function drawnTargets(raw, frame) {
  const things = raw.draws ?? raw.objects ?? [];
  const share = ({ w, h }) => (w * h) / (raw.width * raw.height);
  const sized = things.filter((thing) => thing.kind !== "text" && share(thing) > 0.001 && share(thing) < 0.2);
  return sized.length ? sized.reverse().map(placer(frame, true, raw.width, raw.height)) : [];
}

/** `raw` is what is on the game's canvas. */
export function layoutOf(win, frame, raw) {
  const [canvas, root] = [mainCanvas(win), win.document.documentElement];
  const size = canvas ? [canvas.width, canvas.height] : [win.innerWidth, win.innerHeight];
  const { x, y, w, h } = screenBox(frame, Boolean(canvas), ...size);
  const holders = [win, win.document, ...win.document.querySelectorAll("*")];
  const handlers = holders.flatMap((target) =>
    HANDLERS.map((type) => ({ target, type, listener: target[`on${type}`] })),
  );
  const all = [...listeners, ...handlers].filter(({ listener }) => listener);
  const targets = clickable(win, all);
  const keyListeners = all.filter(({ type, listener }) => EVENTS.keys.test(type) && typeof listener === "function");
  return {
    title: document.title,
    description: document.querySelector("meta[name=description i]")?.content ?? "",
    box: [x, y, w, h],
    extent: canvas || frame ? [x + w, y + h] : [root.scrollWidth, root.scrollHeight],
    iframe: canvas || frame ? null : largestFrame(win),
    devices: Object.keys(EVENTS).filter((kind) => all.some(({ type }) => EVENTS[kind].test(type))),
    keySource: keyListeners
      .map(({ listener }) => Function.prototype.toString.call(listener))
      .join("\n")
      .slice(0, MAX_SOURCE),
    elements: elementTargets(win, frame, targets).slice(0, MAX_TARGETS),
    below: targets.filter(({ y, h }) => y + h / 2 > win.innerHeight).map(({ label, y, h }) => [label, y + h]),
    drawn: drawnTargets(raw, frame).slice(0, 5 * MAX_TARGETS),
    pointerLocked: Boolean(win.document.pointerLockElement),
  };
}
