// Announces the browser's fetching, decoding and storing to pending.js, and keeps the real results from the game.

import { native, resend, wrap, wrapAccessor } from "../natives.js";
import { goneTest } from "../windows/windows.js";
import { expect, held } from "./pending.js";

const BODIES = "arrayBuffer blob bytes json text formData";
const PROMISED = {
  Response: BODIES,
  Blob: BODIES,
  HTMLImageElement: "decode",
  OffscreenCanvas: "convertToBlob",
  OfflineAudioContext: "startRendering",
  FontFace: "load",
  IDBFactory: "databases",
  CacheStorage: "open has keys match delete",
  Cache: "add addAll put keys match matchAll delete",
  StorageManager: "estimate persist persisted",
  SubtleCrypto: "digest encrypt decrypt sign verify importKey exportKey deriveKey deriveBits",
  GPU: "requestAdapter",
  GPUAdapter: "requestDevice",
};

function holdPromises(win, owner, names) {
  for (const name of names.split(" ")) {
    wrap(
      owner,
      name,
      (original) =>
        function (...args) {
          return held(win, typeof args[0] === "string" ? args[0].slice(0, 200) : name, original.apply(this, args));
        },
    );
  }
}

const PROGRESS = ["readystatechange", "loadstart", "progress", "load", "error", "timeout", "loadend"];
const jobs = new native.WeakMap();

function interceptProgress(event) {
  const { target, type } = event;
  const job = jobs.get(target);
  if (!event.isTrusted || !job) return;
  event.stopImmediatePropagation();
  job.last.set(type, () => jobs.get(target) === job && resend(target, event));
  if (type === "loadend") job.arrive(...job.last.values());
}

/** Holds the events that follow a call of each method, until `loadend`, and then sends the last of each type. */
function holdProgress(win, kind, names) {
  const { prototype } = win[kind];
  // Outside the document, listeners run in the order added even if they capture, so ours must be the first.
  const construct = (...args) => {
    const target = Reflect.construct(...args);
    for (const type of PROGRESS) native.listen(target, type, interceptProgress);
    return target;
  };
  const hold = (original) =>
    function (...args) {
      jobs.delete(this);
      original.apply(this, args);
      if (this.readyState === this.DONE) return;
      jobs.set(this, { arrive: expect(`its ${kind}`, goneTest(win)), last: new native.Map() });
    };
  const drop = (original) =>
    function (...args) {
      jobs.get(this)?.arrive();
      jobs.delete(this);
      original.apply(this, args);
    };
  for (const name of names.split(" ")) wrap(prototype, name, hold);
  for (const name of ["open", "abort"]) wrap(prototype, name, drop);
  wrap(win, kind, (original) => new Proxy(original, { construct }));
}

/** Its events are not held, since a transaction stays open only while they are handled. */
function awaitDatabases(win) {
  const until = (types) => (original) =>
    function (...args) {
      const work = original.apply(this, args);
      const arrive = expect("IndexedDB", goneTest(win));
      for (const type of types) native.listen(work, type, () => arrive());
      return work;
    };
  for (const name of ["open", "deleteDatabase"])
    wrap(win.IDBFactory.prototype, name, until(["success", "error", "blocked"]));
  wrap(win.IDBDatabase.prototype, "transaction", until(["complete", "abort"]));
}

/** A body that is read as a stream comes as one chunk. */
function holdBodies(win) {
  const { ReadableStream, Uint8Array } = win;
  const { arrayBuffer, clone } = win.Response.prototype;
  const streams = new native.WeakMap();
  const streamOf = (response) => {
    const arrive = expect(response.url);
    const start = (controller) =>
      arrayBuffer
        .call(clone.call(response))
        .then((bytes) => (controller.enqueue(new Uint8Array(bytes)), controller.close()))
        .finally(arrive);
    return new ReadableStream({ start });
  };
  wrapAccessor(win.Response.prototype, "body", {
    get: (original) =>
      function () {
        if (!streams.has(this) && this.url && !this.bodyUsed && original.call(this)) streams.set(this, streamOf(this));
        return streams.get(this) ?? original.call(this);
      },
  });
}

export function installLoads(win) {
  holdBodies(win);
  for (const [name, methods] of Object.entries(PROMISED)) holdPromises(win, win[name]?.prototype, methods);
  holdPromises(win, win, "fetch createImageBitmap");
  holdPromises(win, Object.getPrototypeOf((win.document ?? win).fonts), "load");
  holdPromises(win, win.WebAssembly, "compile instantiate");
  for (const name of ["compileStreaming", "instantiateStreaming"]) {
    wrap(
      win.WebAssembly,
      name,
      (original) =>
        async (source, ...rest) =>
          held(win, name, original(await source, ...rest)),
    );
  }
  wrap(
    win.HTMLCanvasElement?.prototype,
    "toBlob",
    (original) =>
      function (callback, ...rest) {
        original.call(this, (blob) => arrive(() => callback(blob)), ...rest);
        const arrive = expect("toBlob");
      },
  );
  holdProgress(win, "XMLHttpRequest", "send");
  holdProgress(win, "FileReader", "readAsArrayBuffer readAsBinaryString readAsDataURL readAsText");
  awaitDatabases(win);
}

/** Keeps the window's `load` event from the page. `onLoad` is given the callback that sends it. */
export function holdLoadEvent(win, onLoad) {
  const intercept = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    onLoad(() => native.dispatch(win, new Event("load")));
  };
  native.listen(win, "load", intercept, true);
}
