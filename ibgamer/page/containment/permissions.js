// The user's devices and permissions. Each API exists, and answers by the next frame as it does for a user who has no
// such device or says no. Nothing is asked of the real browser, whose answers depend on the host and on real time.

import { hideRealEvents, native, wrapAccessor } from "../natives.js";
import { expect, held } from "../time/pending.js";

const PERMISSION_DENIED = { code: 1, message: "User denied Geolocation", PERMISSION_DENIED: 1 };
const BATTERY = { charging: true, chargingTime: 0, dischargingTime: Infinity, level: 1 };

const soon = (...callbacks) => expect("a refusal")(...callbacks);

/** Makers of methods that settle by the next frame. */
function answersOf(win) {
  const gives = (make) => () => held(win, "a refusal", (async () => make())());
  const fails = (name, message) => gives(() => Promise.reject(new win.DOMException(message, name)));
  return {
    gives,
    fails,
    nothing: gives(() => undefined),
    no: gives(() => false),
    none: gives(() => new win.Array()),
    denied: fails("NotAllowedError", "Permission denied"),
  };
}

/** Gives `target` an `on...` handler for each of these types of event. */
function withHandlers(target, types) {
  for (const type of types) {
    target[`on${type}`] = null;
    native.listen(target, type, (event) => target[`on${type}`]?.(event));
  }
  return target;
}

const emitter = (win, target, type, details) => () =>
  native.dispatch(target, Object.assign(new win.Event(type), details));

/** The members of each of `navigator`'s objects. */
function navigatorParts(win) {
  const { gives, fails, nothing, no, none, denied } = answersOf(win);
  const requestDevice = fails("NotFoundError", "No device selected.");
  const locate = (_, onError) => (soon(() => onError?.({ ...PERMISSION_DENIED })), 1);
  return {
    bluetooth: { requestDevice, getAvailability: no },
    clipboard: { read: denied, readText: denied, write: denied, writeText: denied },
    credentials: { get: denied, create: denied, store: denied, preventSilentAccess: nothing },
    geolocation: { getCurrentPosition: locate, watchPosition: locate, clearWatch() {} },
    hid: { requestDevice: none, getDevices: none },
    keyboard: { lock: nothing, unlock() {}, getLayoutMap: gives(() => new win.Map()) },
    mediaDevices: {
      getUserMedia: denied,
      getDisplayMedia: denied,
      enumerateDevices: none,
      getSupportedConstraints: () => ({}),
    },
    permissions: {
      query: ({ name }) => gives(() => Object.assign(new win.EventTarget(), { name, state: "denied" }))(),
    },
    serial: { requestPort: requestDevice, getPorts: none },
    // A service worker would answer requests before the gate, and outlive the episode.
    serviceWorker: {
      register: fails("SecurityError", "The user denied permission to use Service Worker."),
      getRegistration: nothing,
      getRegistrations: none,
      startMessages() {},
      controller: null,
      ready: new win.Promise(() => {}),
    },
    usb: { requestDevice, getDevices: none },
    wakeLock: { request: denied },
    xr: { isSessionSupported: no, requestSession: fails("NotSupportedError", "No XR hardware found.") },
  };
}
const PARTS =
  "bluetooth clipboard credentials geolocation hid keyboard mediaDevices permissions serial serviceWorker usb wakeLock xr".split(
    " ",
  );

function refuseNavigator(win) {
  const { prototype } = win.Navigator ?? win.WorkerNavigator;
  let parts;
  for (const name of PARTS) {
    if (!win.document && !(name in prototype)) continue;
    let part;
    const get = () => (part ??= Object.assign(new win.EventTarget(), (parts ??= navigatorParts(win))[name]));
    Object.defineProperty(prototype, name, { get, enumerable: true, configurable: true });
  }
  if (!win.document) return;
  const { gives, denied } = answersOf(win);
  const getUserMedia = (_, __, onError) => void denied().catch(onError);
  Object.assign(prototype, {
    getBattery: gives(() => Object.assign(new win.EventTarget(), BATTERY)),
    getGamepads: () => win.Array.of(null, null, null, null),
    getUserMedia,
    webkitGetUserMedia: getUserMedia,
    requestMIDIAccess: denied,
    requestMediaKeySystemAccess: denied,
    share: denied,
    canShare: () => false,
  });
}

function notificationClass(win) {
  return class Notification extends win.EventTarget {
    static permission = "denied";
    static requestPermission(callback) {
      soon(() => callback?.("denied"));
      return answersOf(win).gives(() => "denied")();
    }
    constructor(title, options) {
      super();
      Object.assign(withHandlers(this, ["error"]), options, { title });
      soon(emitter(win, this, "error"));
    }
    close() {}
  };
}

function recognitionClass(win) {
  return class SpeechRecognition extends win.EventTarget {
    constructor() {
      super();
      withHandlers(this, ["error", "end"]);
    }
    start() {
      soon(emitter(win, this, "error", { error: "not-allowed" }), emitter(win, this, "end"));
    }
    stop() {}
    abort() {}
  };
}

function speechSynthesis(win) {
  return Object.assign(new win.EventTarget(), {
    ...{ speaking: false, pending: false, paused: false, onvoiceschanged: null },
    ...{ cancel() {}, pause() {}, resume() {}, getVoices: () => new win.Array() },
    speak: (utterance) => soon(emitter(win, utterance, "error", { utterance, error: "synthesis-unavailable" })),
  });
}

/** Makes a global when it is first read, since most pages never do. */
function defineLazily(win, name, make) {
  const set = (value) => Object.defineProperty(win, name, { value, writable: true, configurable: true });
  Object.defineProperty(win, name, { get: () => set(make(win))[name], set, configurable: true });
}

export function refusePermissions(win) {
  refuseNavigator(win);
  defineLazily(win, "Notification", notificationClass);
  if (!win.document) return;
  defineLazily(win, "speechSynthesis", speechSynthesis);
  for (const name of ["SpeechRecognition", "webkitSpeechRecognition"]) defineLazily(win, name, recognitionClass);
  const { fails } = answersOf(win);
  for (const kind of ["OpenFile", "SaveFile", "Directory"])
    win[`show${kind}Picker`] = fails("AbortError", "The user aborted a request.");
  const lock = fails("NotSupportedError", "screen.orientation.lock() is not available on this device.");
  wrapAccessor(win.Screen.prototype, "orientation", {
    get: (original) =>
      function () {
        return Object.assign(original.call(this), { lock });
      },
  });
  hideRealEvents(win, ["gamepadconnected", "gamepaddisconnected", "online", "offline"]);
}
