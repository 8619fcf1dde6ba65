// What a page may ask about the machine, answered the same on every host. The rest is in browser/desktop.py.

import { fixValues } from "../natives.js";

const MACHINE = { platform: "Linux x86_64", hardwareConcurrency: 4, deviceMemory: 8, cpuPerformance: 2, onLine: true };
const CONNECTION = { effectiveType: "4g", downlink: 10, rtt: 50, saveData: false };

export function installMachine(win) {
  const { prototype } = win.Navigator ?? win.WorkerNavigator;
  fixValues(prototype, { ...MACHINE, connection: Object.assign(new win.EventTarget(), CONNECTION) });
  // The browser is started with shared memory allowed, which is what pages ask this for.
  fixValues(win.WorkerGlobalScope?.prototype ?? win, { crossOriginIsolated: win.isSecureContext });
  if (win.document) win.chrome ??= { app: { isInstalled: false } };
}
