// The `dom` perception: the elements that are on the screen, with their boxes, classes and text.

import { idOf } from "./finding.js";
import { overlaps, round } from "./geometry.js";
import { installImages, nameOfAddress, nameOfImage } from "./images.js";
import { hex, keep, makeScene, nameOf, textOf } from "./scene.js";

const UNSEEN = ["script", "style", "link", "template", "noscript", "br", "defs"];
const TYPED = ["input", "textarea", "select"];
const TEXT_NODE = 3;

function ownText(element) {
  if (TYPED.includes(element.localName)) return element.type === "password" ? undefined : nameOf(element.value);
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) if (node.nodeType === TEXT_NODE) text += node.data;
  return text ? textOf(text.replace(/\s+/g, " ").trim()) || undefined : undefined;
}

function imageOf(element, style) {
  if (element.localName === "img") return element.src ? nameOfImage(element) : undefined;
  const address = /url\("(.*?)"\)/.exec(style.backgroundImage);
  return address ? nameOfAddress(address[1]) : undefined;
}

function colorOf(css) {
  const opaque = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(css);
  if (opaque) return hex((opaque[1] << 16) | (opaque[2] << 8) | opaque[3]);
  return css === "none" || css.endsWith(", 0)") ? undefined : css;
}

function angleOf({ transform }) {
  if (transform === "none") return 0;
  const [a, b, c, d] = transform.slice(transform.indexOf("(") + 1).split(",", 4);
  const sign = transform.startsWith("matrix(") && a * d - b * c < 0 ? -1 : 1;
  return (Math.atan2(sign * b, sign * a) * 180) / Math.PI || 0;
}

function describe(element, style, parent) {
  const classes = element.getAttribute("class")?.match(/\S+/g) ?? undefined;
  const color = colorOf(element.ownerSVGElement ? style.fill : style.backgroundColor);
  const [name, text, image] = [nameOf(element.getAttribute("id")), ownText(element), imageOf(element, style)];
  const tag = element.localName;
  const plain = (tag === "div" || tag === "span") && !(name || classes || text || image || color);
  return plain ? null : { id: idOf(element), kind: "element", tag, name, classes, parent, text, image, color };
}

function within(clip, { x, y, w, h }) {
  const [left, top] = [Math.max(clip.x, x), Math.max(clip.y, y)];
  return { x: left, y: top, w: Math.min(clip.x + clip.w, x + w) - left, h: Math.min(clip.y + clip.h, y + h) - top };
}

/** `outer.clip` is the area that shows children in the flow, and `outer.placedClip` those that are placed absolutely. */
function walk(win, scene, holder, outer) {
  for (let element = holder.firstElementChild; element; element = element.nextElementSibling) {
    if (UNSEEN.includes(element.localName)) continue;
    const style = win.getComputedStyle(element);
    const alpha = style.display === "none" ? 0 : outer.alpha * style.opacity;
    if (!(alpha > 0)) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = { x: round(x), y: round(y), w: round(width), h: round(height) };
    const { position } = style;
    const area = position === "fixed" ? outer.screen : position === "absolute" ? outer.placedClip : outer.clip;
    const showing = area.w > 0 && area.h > 0 && overlaps(box, area.x, area.y, area.w, area.h);
    const object = showing && style.visibility === "visible" && describe(element, style, outer.parent);
    const angle = round(outer.angle + angleOf(style));
    const kept = object && keep(scene, Object.assign(object, box, angle ? { angle } : null), alpha);
    if (!element.firstElementChild && !element.shadowRoot) continue;
    const clip = style.overflow === "visible" || style.display === "inline" ? area : within(area, box);
    const placedClip = position === "static" ? outer.placedClip : clip;
    const inner = { screen: outer.screen, clip, placedClip, alpha, angle, parent: kept ? object.id : outer.parent };
    if (element.shadowRoot) walk(win, scene, element.shadowRoot, inner);
    walk(win, scene, element, inner);
  }
}

function number(element) {
  if (!element.isConnected || !element.localName) return;
  idOf(element);
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) number(child);
}

/** Ids must not depend on how often we look, nor on the parser, which hands elements over in uneven chunks. */
function numberFromNowOn(win, document) {
  for (const child of document.children) number(child);
  const observer = new win.MutationObserver((changes) => changes.forEach((it) => it.addedNodes.forEach(number)));
  observer.observe(document, { childList: true, subtree: true });
}

export function dom(config, getWindow) {
  let watched;
  return {
    install: installImages,
    see() {
      const win = getWindow();
      if (watched !== win.document) numberFromNowOn(win, (watched = win.document));
      const scene = makeScene(win.innerWidth, win.innerHeight);
      const screen = { x: 0, y: 0, w: scene.width, h: scene.height };
      const { body } = win.document;
      if (body) walk(win, scene, body, { screen, clip: screen, placedClip: screen, alpha: 1, angle: 0 });
      return scene;
    },
  };
}
