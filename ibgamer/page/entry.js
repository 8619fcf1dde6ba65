/* global loadModules */
// The body of the script that the browser runs first in every frame. The host supplies `loadModules`, and sets
// `__ibgamerConfig` apart from it, so that this script never changes and the browser compiles it once.

// The top window has no frame element, and neither has a frame of another origin.
if (!frameElement) {
  const config = window.__ibgamerConfig;
  delete window.__ibgamerConfig;
  if (config && (window !== top || location.protocol !== "about:")) loadModules().boot(config);
} else {
  parent.__ibgamer?.installWindow(window);
  if (!("__ibgamer" in window)) Object.defineProperty(window, "__ibgamer", { get: () => parent.__ibgamer });
}
