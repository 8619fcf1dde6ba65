// `:hover`, `:active` and `:fullscreen`. The browser would update them on real frames, so each has an attribute that
// stands for it, and selectors are widened to match that too. A page that uses none of them is not touched.
// The browser's own state then counts only under `input: trusted`, since a pointer may rest on the window at any time.

import { native, wrap } from "../natives.js";

const PSEUDO_CLASS = /(?<![\\:]):(hover|active|fullscreen|-webkit-full-screen)(?![\w(-])/gi;
const { querySelectorAll } = Element.prototype;

const states = { hover: [], active: [], fullscreen: [] };
const marked = { hover: [], active: [], fullscreen: [] };
const used = new native.Set(["fullscreen"]);
const ruleCounts = new native.WeakMap();

function widen(selector) {
  const widened = selector.replace(PSEUDO_CLASS, (all, found) => {
    const name = found.toLowerCase() in states ? found.toLowerCase() : "fullscreen";
    used.add(name);
    return `:is(${all}:where([ibgamer-real], [ibgamer-real] *), [ibgamer-${name}])`;
  });
  return selector.includes("[ibgamer-") ? selector : widened;
}

function widenRules(rules) {
  for (const rule of rules) {
    const selector = rule.selectorText;
    if (selector && widen(selector) !== selector) rule.selectorText = widen(selector);
    if (rule.styleSheet) widenSheet(rule.styleSheet);
    else if (rule.cssRules) widenRules(rule.cssRules);
  }
}

function widenSheet(sheet) {
  if (ruleCounts.get(sheet) === null) return;
  try {
    if (ruleCounts.get(sheet) !== sheet.cssRules.length) widenRules(sheet.cssRules);
    ruleCounts.set(sheet, sheet.cssRules.length);
  } catch {
    // A sheet of another origin cannot be read. The host has widened it: see browser/rewriting.py.
    ruleCounts.set(sheet, null);
    used.add("hover").add("active");
  }
}

function mark(name) {
  const [before, now, attribute] = [marked[name], states[name], `ibgamer-${name}`];
  if (!used.has(name) || (before[0] === now[0] && before.length === now.length)) return;
  // The page may have copied a marked element.
  const root = (now[0] ?? before[0]).ownerDocument.documentElement;
  for (const element of [...before, ...querySelectorAll.call(root, `[${attribute}]`)])
    if (!now.includes(element)) element.removeAttribute(attribute);
  for (const element of now) element.toggleAttribute(attribute, true);
  marked[name] = now;
}

/** Lets the browser's own `:hover` and `:active` match in this window. */
export const allowRealStates = (win) => win.document.documentElement.toggleAttribute("ibgamer-real", true);

/** From now on, the elements among `nodes` match `name`, and no others do. */
export function setPseudoClass(name, nodes) {
  states[name] = nodes.filter((node) => node.nodeType === node.ELEMENT_NODE);
  for (const root of new native.Set(states[name].map((element) => element.getRootNode())))
    for (const sheet of [...(root.styleSheets ?? []), ...(root.adoptedStyleSheets ?? [])]) widenSheet(sheet);
  mark(name);
}

export function installPseudoClasses(win) {
  const widening = (original) =>
    function (selector) {
      if (typeof selector !== "string" || !selector.includes(":")) return original.apply(this, arguments);
      const widened = widen(selector);
      if (widened !== selector) Object.keys(states).forEach(mark);
      return original.call(this, widened);
    };
  for (const { prototype } of [win.Element, win.Document, win.DocumentFragment])
    for (const name of ["matches", "closest", "querySelector", "querySelectorAll"]) wrap(prototype, name, widening);
}
