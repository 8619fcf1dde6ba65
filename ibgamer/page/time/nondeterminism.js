// What the page has used that game time cannot govern. If two runs differ, `check` names these: see runtime/nondeterminism.py.

import { native, wrap } from "../natives.js";

export const suspects = new native.Set();

const CONSTRUCTORS = {
  WebSocket: "websocket",
  RTCPeerConnection: "webrtc",
  BroadcastChannel: "message_port",
  IntersectionObserver: "observer",
  PerformanceObserver: "real_time",
  AudioWorkletNode: "media",
};

export function installSuspects(win) {
  for (const [name, suspect] of Object.entries(CONSTRUCTORS)) {
    const construct = (Kind, ...rest) => {
      const made = Reflect.construct(Kind, ...rest);
      // A socket that may not connect is a stand-in, and brings nothing.
      if (made instanceof Kind) suspects.add(suspect);
      return made;
    };
    wrap(win, name, (original) => new Proxy(original, { construct }));
  }
  const suspectMethod = (owner, name, suspect) =>
    wrap(
      owner,
      name,
      (original) =>
        function (...args) {
          suspects.add(suspect);
          return original.apply(this, args);
        },
    );
  for (const name of ["getEntries", "getEntriesByType"]) suspectMethod(win.Performance.prototype, name, "real_time");
  for (const name of ["createAnalyser", "createScriptProcessor"])
    suspectMethod(win.BaseAudioContext?.prototype, name, "media");
  suspectMethod(win.GPU?.prototype, "requestAdapter", "webgpu");
}
