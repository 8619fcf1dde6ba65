// Installs our shims in a window: the one that this script runs in, or a frame of the same origin.

import { installInput } from "./input/devices.js";
import { hearFrame, placeOf } from "./windows/frames.js";
import { installErrors, silenceConsole } from "./containment/console.js";
import { installDialogs } from "./containment/dialogs.js";
import { installMemoryCache } from "./containment/memory_cache.js";
import { installNavigation } from "./containment/navigation.js";
import { installStorage } from "./containment/storage.js";
import { native } from "./natives.js";
import { installPaint } from "./perception/paint.js";
import { installScope } from "./windows/scope.js";
import { installAnimations } from "./time/animations.js";
import { expect } from "./time/pending.js";
import { installAudio } from "./time/audio.js";
import { installAudioDecoding } from "./time/audio_decoding.js";
import { clock } from "./time/clock.js";
import { announce, installElements, watchDocument } from "./time/elements.js";
import { holdLoadEvent } from "./time/loads.js";
import { installMedia } from "./time/media.js";
import { installWindowMessages } from "./time/messages.js";
import { installResize } from "./time/resize.js";
import { addWindow } from "./windows/windows.js";

const SHIMS = [
  ...[installAnimations, installElements, installMedia, installAudio, installResize],
  ...[installStorage, installNavigation, installDialogs, installErrors],
];
const shimmed = new native.WeakMap();

function holdFrame(win) {
  // A blank frame loads within the call that adds it.
  holdLoadEvent(win, (send) => (win.location.href === "about:blank" ? send() : expect("a frame")(send)));
  const onNavigate = ({ destination, downloadRequest }) => {
    if (!destination.sameDocument && downloadRequest === null && win.frameElement) announce(win.frameElement);
  };
  native.listen(win.navigation, "navigate", onNavigate);
}

export function installWindow(win, config, perception) {
  // A frame keeps its built-ins when its first, blank document gives way to one of the same origin.
  if (!shimmed.has(win.Object)) {
    shimmed.set(win.Object, true);
    addWindow(win);
    installScope(win, config.seed, win === top ? 0 : placeOf(win) + clock.frame * 65536);
    installWindowMessages(win, (note, source) => hearFrame(win, note, source));
    installMemoryCache(win, config.warmLoads);
    for (const install of SHIMS) install(win);
    installAudioDecoding(win, config.sounds);
    installInput(win, window === top || config.input !== "trusted");
    if (win !== window) holdFrame(win);
    if (!config.paint) silenceConsole(win);
    if (!config.paint && !perception.needsPaint) installPaint(win);
    perception.install?.(win);
  }
  watchDocument(win);
}
