// A perception is `(config, getWindow) => { install?(win), prepare?(), see(), needsPaint? }`. `prepare` is awaited
// before decision 0. `see` returns the raw input: JSON, but for an optional `data` of bytes.

import { installBitmapText } from "./bitmap_text.js";
import { installClosures, openClosures } from "./closures.js";
import { probe } from "./probe.js";
import { makeReader, offer } from "./reader.js";
import { MAKERS, makePerceptions } from "./registry.js";

const WITH_TEXT = ["phaser", "pixi", "cocos", "canvas2d"];

const VARIABLE = /\bibgamer\s*\.\s*variable\s*\(([^)]*)\)/g;

/** Reading the screen or a closure takes hooks, so only a game whose expressions ask for it pays for them. */
const withReader = (name) => (config, getWindow) => {
  const settings = JSON.stringify({ ...config, policy: null });
  if (!/\bibgamer\s*\./.test(settings)) return MAKERS[name](config, getWindow);
  const expressions = [config.score, config.over, config.won, config.waiting, config.read].join("\n");
  const wanted = Array.from(expressions.matchAll(VARIABLE), ([, names]) => names.match(/[^\s"'`,]+/g) ?? []);
  const readsScreen = /\bibgamer\s*\.(?!variable|peak)/.test(settings);
  const sources = WITH_TEXT.includes(name) || !readsScreen ? [name] : WITH_TEXT;
  const closures = { scopes: [] };
  const several = makePerceptions([...sources, name], config, getWindow);
  const source = () => sources.map((it) => several.each[it].see).find((see) => see.isRunning?.() ?? true);
  const reader = makeReader(() => source()?.() ?? { objects: [] }, config.frame, getWindow, closures);
  return {
    ...several.each[name],
    install(win) {
      several.install(win);
      offer(win, reader);
      if (wanted.length) installClosures(win);
      if (config.bitmap_text && readsScreen) installBitmapText(win);
    },
    prepare: async () => wanted.length && Object.assign(closures, await openClosures(getWindow(), wanted)),
  };
};

export const perceptions = {
  ...Object.fromEntries(Object.keys(MAKERS).map((name) => [name, withReader(name)])),
  probe,
};
