/* global loadModules */
// The body of the script that the browser runs first in every frame. The host supplies `loadModules`. It passes an
// episode's settings in a second script, so that this one never changes, and is sent and compiled once.

// The top window has no frame element, and neither has a frame of another origin.
if (!frameElement) {
  window.__ibgamerStart = (config) => {
    delete window.__ibgamerStart;
    window.__ibgamerAgent?.configure(config);
    if (window !== top || location.protocol !== "about:") loadModules().boot(config);
  };
} else {
  parent.__ibgamer?.installWindow(window);
  if (!("__ibgamer" in window)) Object.defineProperty(window, "__ibgamer", { get: () => parent.__ibgamer });
}
