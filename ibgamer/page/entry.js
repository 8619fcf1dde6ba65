/* global loadModules */
// The body of the script that the browser runs first in every frame. The host supplies `loadModules`, and sets
// `__ibgamerConfig` apart from it, so that this script never changes and the browser compiles it once.

if (window === top) {
  const config = window.__ibgamerConfig;
  delete window.__ibgamerConfig;
  if (config && location.protocol !== "about:") loadModules().boot(config);
} else if (frameElement) {
  parent.__ibgamer?.adopt(window);
  Object.defineProperty(window, "__ibgamer", { get: () => parent.__ibgamer });
}
