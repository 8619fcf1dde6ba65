// What all synthetic input shares: sending an event as the browser would, and finding the element that gets it.

import { native, wrap } from "../natives.js";
import { runCallback } from "../time/clock.js";
import { builtIns } from "../windows/windows.js";

/** The modifier keys that are down, as an event's fields. */
export const modifiers = {};

const NOT_FOR_DISABLED = /^(mousedown|mouseup|click|dblclick)$/;
const DISABLED = ":is(button, input, select, textarea):disabled";
const TRUSTED = { value: true };
const shadowRoots = new native.WeakMap();

export const documentOf = (node) => node.ownerDocument ?? node;

/** Sends an event and lets its promise jobs run. Gives whether its default action should follow. */
export async function send(target, kind, type, init) {
  if (NOT_FOR_DISABLED.test(type) && target.closest?.(DISABLED)) return true;
  const view = documentOf(target).defaultView;
  const fields = { bubbles: true, cancelable: true, composed: true, view, ...modifiers, ...init };
  const event = new (builtIns(view)[kind])(type, fields);
  Object.defineProperty(event, "__ibgamerTrusted", TRUSTED); // What `isTrusted` reads: see time/rewrites.js.
  await runCallback(() => native.dispatch(target, event));
  return !event.defaultPrevented;
}

const shadowRootOf = (element) => element.shadowRoot ?? shadowRoots.get(element);

/** A node and those that it is shown inside, through slots and shadow roots, up to its document. */
export function ancestry(node) {
  const nodes = [];
  for (; node; node = node.assignedSlot ?? node.parentNode ?? node.host)
    if (node.nodeType !== node.DOCUMENT_FRAGMENT_NODE) nodes.push(node);
  return nodes;
}

/** The element that has the focus, looking into shadow roots and frames. */
export function focused(root) {
  const element = root.activeElement;
  if (!element) return root.documentElement ?? root.host ?? root;
  const inner = element.contentDocument ?? shadowRootOf(element);
  return inner ? focused(inner) : element;
}

/** The element at a point, looking into shadow roots and frames, with the point in that element's own viewport. */
export function hit(root, clientX, clientY) {
  const target = root.elementFromPoint(clientX, clientY) ?? root.documentElement ?? root.host ?? root;
  const shadow = target !== root.host && target.getRootNode() === root && shadowRootOf(target);
  if (shadow) return hit(shadow, clientX, clientY);
  if (!target.contentDocument) return { target, clientX, clientY };
  return hit(target.contentDocument, ...intoFrame(target, clientX, clientY));
}

function intoFrame(frame, x, y) {
  const box = frame.getBoundingClientRect();
  const scale = frame.offsetWidth / box.width;
  return [(x - box.left) * scale - frame.clientLeft, (y - box.top) * scale - frame.clientTop];
}

/** A point of this window's viewport, as seen by a `target` that has captured the pointer. */
export function seenBy(target, x, y) {
  const view = documentOf(target).defaultView;
  if (view === window || !view?.frameElement) return { target, clientX: x, clientY: y };
  const outer = seenBy(view.frameElement, x, y);
  const [clientX, clientY] = intoFrame(view.frameElement, outer.clientX, outer.clientY);
  return { target, clientX, clientY };
}

/** A closed shadow root is hidden from scripts, but not from input. `onRoot` gets each new one, open or closed. */
export function installShadowRoots(win, onRoot) {
  const remembering = (original) =>
    function (options) {
      const root = original.call(this, options);
      shadowRoots.set(this, root);
      onRoot(root);
      return root;
    };
  wrap(win.Element.prototype, "attachShadow", remembering);
}
