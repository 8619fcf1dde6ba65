// Elements that load something: images, scripts, style sheets and frames, and the fonts that style sheets name.

import { noteImage, requireColdLoads, uncached } from "../containment/memory_cache.js";
import { native, wrap, wrapAccessor } from "../natives.js";
import { nondeterminism } from "./nondeterminism.js";
import { builtIns } from "../windows/windows.js";
import { expect, held } from "./pending.js";
import { announceMedia, announceParsedMedia } from "./media.js";

const LOADERS = "img[src], script, link[rel=stylesheet][href], style, iframe, audio, video";

const MAX_KEPT_IMAGES = 500;

const { set: setRealSrc } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
const keptImages = new native.Map();
const loading = new native.WeakMap();
const madeScripts = new native.WeakMap();
const madeWhileLoading = [];
const failedScripts = new native.WeakMap();
const announced = new native.WeakMap();

function loadFonts(win) {
  for (const face of win.document.fonts)
    if (face.status !== "loaded" && face.status !== "error") face.load().catch(() => {});
}

/** An image that is still in memory has its size at once when used again. That must not be up to the collector. */
function keepImage({ currentSrc, crossOrigin, ownerDocument }) {
  if (keptImages.has(currentSrc)) return;
  const copy = Object.assign(ownerDocument.createElement("img"), { crossOrigin });
  setRealSrc.call(copy, uncached(currentSrc));
  keptImages.set(currentSrc, copy);
  if (keptImages.size > MAX_KEPT_IMAGES) keptImages.delete(keptImages.keys().next().value);
}

function intercept(event) {
  const element = event.target;
  if (!event.isTrusted || !loading.has(element)) return;
  event.stopImmediatePropagation();
  const win = element.ownerDocument.defaultView;
  const arrive = loading.get(element);
  if (element.localName === "link") loadFonts(win);
  if (element.localName === "img" && event.type === "load") keepImage(element);
  arrive(() => {
    if (loading.get(element) !== arrive) return;
    loading.delete(element);
    native.dispatch(element, new (builtIns(win).Event)(event.type));
  });
}

/** Holds the clock until `element` has loaded, and its `load` or `error` event until then. */
export function announce(element, isAbandoned = () => !element.isConnected) {
  loading.get(element)?.();
  announced.set(element, element.src);
  loading.set(element, expect(String(element.src || element.href || "a frame").slice(0, 200), isAbandoned));
  native.listen(element, "load", intercept, true);
  native.listen(element, "error", intercept, true);
}

function announceImage(image) {
  const isAbandoned = () => !image.hasAttribute("src") || image.loading === "lazy" || !image.ownerDocument.defaultView;
  if (!isAbandoned()) announce(image, isAbandoned);
}

/** Its `load` event is not held, since module loaders count on its coming straight after the script has run. */
function announceScript(script) {
  const runs = /^(module|.*(java|ecma)script.*|)$/i.test(script.type) && !script.noModule;
  if (!madeScripts.has(script) || !script.isConnected || !script.src || !runs) return;
  madeScripts.delete(script);
  const arrive = expect(script.src.slice(0, 200), () => !script.ownerDocument.defaultView);
  for (const type of ["load", "error"]) native.listen(script, type, () => arrive());
}

function onAdded(element, win, realComplete) {
  const kind = element.localName;
  if (kind === "script") announceScript(element);
  else if (kind === "style") loadFonts(win);
  else if (kind === "audio" || kind === "video") announceMedia(element);
  else if (kind === "img") {
    noteImage(element);
    if (announced.get(element) !== element.src && !realComplete.call(element)) announceImage(element);
  } else if (kind === "link") {
    if (!element.sheet && !element.disabled && element.isConnected) announce(element);
  } else if (element.srcdoc || /^(https?|blob|data):/.test(element.src)) {
    element.loading = "eager";
    if (element.isConnected) announce(element);
  }
}

const { get: realComplete } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "complete");

/** A frame's window outlives its first, blank document, so this is apart from `installElements`. */
export function watchDocument(win) {
  const { document } = win;
  const visit = (node) => {
    if (node.nodeType !== node.ELEMENT_NODE) return;
    if (node.matches(LOADERS)) onAdded(node, win, realComplete);
    if (node.firstElementChild) for (const inner of node.querySelectorAll(LOADERS)) onAdded(inner, win, realComplete);
  };
  const seen = new native.Set();
  const onRecords = (records) => {
    for (const { type, target, addedNodes } of records)
      for (const node of type === "attributes" ? [target] : addedNodes) seen.add(node);
    for (const node of seen) if (!seen.has(node.parentNode)) visit(node);
    seen.clear();
  };
  const watch = () => {
    // Such a script races with the parser. One that failed, as a tracker does, has never run.
    if (madeWhileLoading.splice(0).some((script) => script.src && !failedScripts.has(script))) requireColdLoads();
    if ([...document.querySelectorAll("script[async][src]")].some((script) => !failedScripts.has(script)))
      nondeterminism.add("async_script");
    for (const image of document.images) noteImage(image);
    for (const media of document.querySelectorAll("audio, video")) announceParsedMedia(media);
    loadFonts(win);
    new MutationObserver(onRecords).observe(document, {
      childList: true,
      subtree: true,
      attributeFilter: ["src", "srcdoc"],
    });
  };
  // Until then, the window's own `load` event waits for whatever loads.
  if (document.readyState === "complete") watch();
  else native.listen(document, "readystatechange", () => document.readyState === "complete" && watch());

  const onEvent = (event) => {
    if (event.type === "error" && event.target.localName === "script") failedScripts.set(event.target, true);
    const early =
      event.isTrusted && /^(img|iframe)$/.test(event.target.localName) && document.readyState !== "complete";
    if (early && !loading.has(event.target)) announce(event.target);
    intercept(event);
  };
  for (const type of ["load", "error"]) native.listen(document, type, onEvent, true);
}

export function installElements(win) {
  const image = win.HTMLImageElement.prototype;
  wrapAccessor(image, "src", {
    set: (original) =>
      function (url) {
        original.call(this, url);
        announceImage(this);
      },
  });
  wrap(
    image,
    "setAttribute",
    (original) =>
      function (name, value) {
        original.call(this, name, name === "src" ? uncached(value) : value);
        if (name === "src") announceImage(this);
      },
  );
  wrapAccessor(image, "complete", {
    get: (original) =>
      function () {
        return !loading.has(this) && original.call(this);
      },
  });
  wrapAccessor(win.FontFaceSet?.prototype ?? Object.getPrototypeOf(win.document.fonts), "ready", {
    get: (original) =>
      function () {
        return held(win, "its fonts", original.call(this));
      },
  });
  wrap(
    win.Document.prototype,
    "createElement",
    (original) =>
      function () {
        const element = original.apply(this, arguments);
        if (element.localName === "script") {
          // So that scripts run in the order added, whichever loads first.
          element.async = false;
          Object.defineProperty(element, "async", { get: () => true, set() {}, configurable: true });
          madeScripts.set(element, true);
          if (win.document.readyState !== "complete") madeWhileLoading.push(element);
        } else if (element.localName === "audio" || element.localName === "video") {
          announceMedia(element);
        }
        return element;
      },
  );
}
