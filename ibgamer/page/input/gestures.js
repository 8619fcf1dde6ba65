// What a user's gesture allows: pointer lock and full screen. The browser would grant them in real time, and only after
// real input, so both are kept here. Each change lands one frame after it is asked for.

import { native, wrap, wrapAccessor } from "../natives.js";
import { FRAME_MS, clock, schedule } from "../time/clock.js";
import { builtIns } from "../windows/windows.js";
import { setPseudoClass } from "./pseudo_classes.js";

const ACTIVATION_MS = 5000;
const FULL_SCREEN_STYLE = `
  :not(:root)[ibgamer-fullscreen] {
    position: fixed !important; inset: 0 !important; z-index: 2147483647 !important; box-sizing: border-box !important;
    width: 100% !important; height: 100% !important; max-width: none !important; max-height: none !important;
    min-width: 0 !important; min-height: 0 !important; margin: 0 !important; transform: none !important;
  }
  :where(:not(:root)[ibgamer-fullscreen]) { object-fit: contain; background-color: black; }
  iframe[ibgamer-fullscreen] { border: none !important; padding: 0 !important; }`;

let gestureMs = -Infinity;
const isActive = () => clock.now - gestureMs < ACTIVATION_MS;

/** A page that let go of the pointer by itself may take it again `freely`, with no new gesture. */
export const pointerLock = { element: null, freely: false };
const fullScreen = { element: null, prefix: "" };
const styled = new native.WeakMap();

export function noteGesture() {
  gestureMs = clock.now;
}

function announce(target, type, bubbles = true) {
  native.dispatch(target, new (builtIns(window).Event)(type, { bubbles, composed: bubbles }));
}

/** Runs `change` on the next frame, and gives a promise of `win` that rejects if it throws. */
function soon(win, change) {
  return new (builtIns(win).Promise)((resolve) =>
    schedule(clock.now + FRAME_MS, () => resolve((async () => void change())())),
  );
}

function lockPointer(element, freely) {
  const doc = (element ?? pointerLock.element)?.ownerDocument;
  if (element === pointerLock.element) return;
  Object.assign(pointerLock, { element, freely });
  announce(doc, "pointerlockchange", false);
}

/** An element and the frames around it. */
const withFrames = (element) =>
  element ? [element, ...withFrames(element.ownerDocument.defaultView?.frameElement)] : [];

function fillScreen(element, prefix = fullScreen.prefix) {
  const changed = withFrames(element ?? fullScreen.element);
  if (element === fullScreen.element) return;
  Object.assign(fullScreen, { element, prefix });
  for (const each of withFrames(element)) {
    const root = each.getRootNode();
    if (styled.has(root)) continue;
    styled.set(root, new each.ownerDocument.defaultView.CSSStyleSheet());
    styled.get(root).replaceSync(FULL_SCREEN_STYLE);
    root.adoptedStyleSheets.push(styled.get(root));
  }
  setPseudoClass("fullscreen", withFrames(element));
  for (const each of changed) {
    if (each.ownerDocument.defaultView) announce(each.ownerDocument.defaultView, "resize", false);
    announce(each.isConnected ? each : each.ownerDocument, `${prefix}fullscreenchange`);
  }
}

/** Escape ends pointer lock and full screen. Gives whether it did, since the page then never hears of the key. */
export function escape() {
  if (!pointerLock.element && !fullScreen.element) return false;
  schedule(clock.now, () => (lockPointer(null, false), fillScreen(null)));
  return true;
}

/** The one of `elements` that is in `root`, or the host of the shadow root that it is in. */
function seenFrom(root, elements) {
  for (let element of elements)
    for (; element?.isConnected; element = element.getRootNode().host)
      if (element.getRootNode() === root) return element;
  return null;
}

export function installGestures(win) {
  const [elements, documents] = [win.Element.prototype, win.Document.prototype];
  const method = (owner, names, act) => {
    const replacement = function () {
      return act(this);
    };
    for (const name of names) wrap(owner, name, () => replacement);
  };
  const getter = (owners, names, read) => {
    const replacement = function () {
      return read(this);
    };
    for (const owner of owners) for (const name of names) wrapAccessor(owner, name, { get: () => replacement });
  };
  const refuse = (target, type, error) =>
    soon(win, () => {
      announce(target, type);
      throw error;
    });
  const requestFullScreen = (element, prefix) =>
    isActive() && element.isConnected
      ? soon(win, () => fillScreen(element, prefix))
      : refuse(element, `${prefix}fullscreenerror`, new win.TypeError("Permissions check failed"));

  method(elements, ["requestPointerLock"], (element) => {
    const allowed = isActive() || pointerLock.freely || pointerLock.element || fullScreen.element;
    if (allowed && element.isConnected) return soon(win, () => lockPointer(element, false));
    const error = new win.DOMException("A user gesture is required to request Pointer Lock.", "NotAllowedError");
    return refuse(element.ownerDocument, "pointerlockerror", error);
  });
  method(documents, ["exitPointerLock"], () => void soon(win, () => lockPointer(null, true)));
  method(elements, ["requestFullscreen"], (element) => requestFullScreen(element, ""));
  method(elements, ["webkitRequestFullscreen", "webkitRequestFullScreen"], (element) => {
    requestFullScreen(element, "webkit").catch(() => {});
  });
  method(documents, ["exitFullscreen", "webkitExitFullscreen", "webkitCancelFullScreen"], () =>
    soon(win, () => fillScreen(null)),
  );

  const roots = [documents, win.ShadowRoot.prototype];
  const filling = (root) => seenFrom(root, withFrames(fullScreen.element));
  getter(roots, ["pointerLockElement"], (root) => seenFrom(root, [pointerLock.element]));
  getter(roots, ["fullscreenElement", "webkitFullscreenElement", "webkitCurrentFullScreenElement"], filling);
  getter([documents], ["fullscreen", "webkitIsFullScreen"], (root) => filling(root) !== null);
  getter([win.UserActivation?.prototype], ["isActive"], isActive);
  getter([win.UserActivation?.prototype], ["hasBeenActive"], () => gestureMs >= 0);
}
