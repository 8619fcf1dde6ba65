// Announces the browser's loading and decoding to arrivals.js, and keeps the real results from the game.

import { native, wrap, wrapAccessor } from "../natives.js";
import { expect, held } from "./arrivals.js";

function holdPromises(win, owner, names) {
  for (const name of names) {
    wrap(
      owner,
      name,
      (original) =>
        function (...args) {
          return held(win, typeof args[0] === "string" ? args[0] : name, original.apply(this, args));
        },
    );
  }
}

function holdAudioDecoding(win) {
  wrap(
    win.BaseAudioContext.prototype,
    "decodeAudioData",
    (original) =>
      function (data, onDone, onError) {
        const decoded = held(win, "audio to decode", original.call(this, data));
        if (onDone || onError) decoded.then(onDone, onError ?? (() => {}));
        return decoded;
      },
  );
}

function holdImages(win) {
  const loading = new native.WeakMap();
  const announce = (image) => {
    loading.get(image)?.();
    const arrive = expect(image.src.slice(0, 200));
    loading.set(image, arrive);
    native.listen(image, "load", intercept, true);
    native.listen(image, "error", intercept, true);
  };
  const intercept = (event) => {
    const image = event.target;
    if (!event.isTrusted || !loading.has(image)) return;
    event.stopImmediatePropagation();
    const arrive = loading.get(image);
    arrive(() => {
      if (loading.get(image) !== arrive) return;
      loading.delete(image);
      native.dispatch(image, new win.Event(event.type));
    });
  };
  for (const type of ["load", "error"]) {
    const onEvent = (event) => {
      const parsed = event.isTrusted && event.target.localName === "img" && win.document.readyState !== "complete";
      if (parsed && !loading.has(event.target)) announce(event.target);
      intercept(event);
    };
    native.listen(win.document, type, onEvent, true);
  }
  wrapAccessor(win.HTMLImageElement.prototype, "src", {
    set: (original) =>
      function (url) {
        original.call(this, url);
        if (this.loading !== "lazy") announce(this);
      },
  });
  wrapAccessor(win.HTMLImageElement.prototype, "complete", {
    get: (original) =>
      function () {
        return !loading.has(this) && original.call(this);
      },
  });
}

function holdRequests(win) {
  const TYPES = ["readystatechange", "progress", "load", "error", "timeout", "loadend"];
  wrap(
    win.XMLHttpRequest.prototype,
    "send",
    (original) =>
      function (body) {
        original.call(this, body);
        if (this.readyState === this.DONE) return;
        const arrive = expect("an XMLHttpRequest");
        const last = new native.Map();
        const finished = new AbortController();
        const intercept = (event) => {
          if (!event.isTrusted) return;
          event.stopImmediatePropagation();
          last.set(event.type, () => native.dispatch(this, new event.constructor(event.type, event)));
          if (event.type !== "loadend") return;
          finished.abort();
          arrive(...last.values());
        };
        for (const type of TYPES) native.listen(this, type, intercept, { capture: true, signal: finished.signal });
      },
  );
}

export function installLoads(win) {
  const bodies = ["arrayBuffer", "blob", "bytes", "json", "text"];
  holdPromises(win, win, ["fetch", "createImageBitmap"]);
  holdPromises(win, win.Response.prototype, bodies);
  holdPromises(win, win.Blob.prototype, bodies);
  holdPromises(win, win.HTMLImageElement.prototype, ["decode"]);
  holdPromises(win, win.WebAssembly, ["compile", "instantiate"]);
  holdAudioDecoding(win);
  holdImages(win);
  holdRequests(win);
}

/** Resolves when the page has loaded, with the callback that tells it so: what it asked for must arrive first. */
export function holdLoadEvent(win) {
  return new native.Promise((resolve) => {
    const intercept = (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      resolve(() => native.dispatch(win, new win.Event("load")));
    };
    native.listen(win, "load", intercept, true);
  });
}
