// What the page has used that game time cannot govern. If two runs differ, `check` names these: see runtime/nondeterminism.py.

import { native, wrap } from "../natives.js";

export const nondeterminism = new native.Set();

const CONSTRUCTORS = {
  WebSocket: "websocket",
  RTCPeerConnection: "webrtc",
  BroadcastChannel: "message_port",
  IntersectionObserver: "observer",
  PerformanceObserver: "real_time",
};

export function installNondeterminism(win) {
  for (const [name, kind] of Object.entries(CONSTRUCTORS)) {
    const construct = (Kind, ...rest) => {
      const made = Reflect.construct(Kind, ...rest);
      // A socket that may not connect is a stand-in, and brings nothing.
      if (made instanceof Kind) nondeterminism.add(kind);
      return made;
    };
    wrap(win, name, (original) => new Proxy(original, { construct }));
  }
  const noteMethod = (owner, name, kind) =>
    wrap(
      owner,
      name,
      (original) =>
        function (...args) {
          nondeterminism.add(kind);
          return original.apply(this, args);
        },
    );
  for (const name of ["getEntries", "getEntriesByType"]) noteMethod(win.Performance.prototype, name, "real_time");
  noteMethod(win.BaseAudioContext?.prototype, "createAnalyser", "media");
  noteMethod(win.HTMLCanvasElement?.prototype, "transferControlToOffscreen", "offscreen_canvas");
  noteMethod(win.GPU?.prototype, "requestAdapter", "webgpu");
}
