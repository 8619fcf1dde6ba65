// A perception is `(config, getWindow) => { install?(win), see(), needsPaint? }`. `see` returns the raw input: JSON,
// but for an optional `data` of bytes.

import { probe } from "./probe.js";
import { makeReader, offer } from "./reader.js";
import { MAKERS, makePerceptions } from "./registry.js";

const WITH_TEXT = ["phaser", "pixi", "cocos", "canvas2d"];

/** Reading the screen takes hooks of its own, so only a game whose expressions ask for it pays for them. */
const withReader = (name) => (config, getWindow) => {
  if (!/\bibgamer\s*\./.test(JSON.stringify({ ...config, policy: null }))) return MAKERS[name](config, getWindow);
  const sources = WITH_TEXT.includes(name) ? [name] : WITH_TEXT;
  const several = makePerceptions([...sources, name], config, getWindow);
  const source = () => sources.map((it) => several.each[it].see).find((see) => see.isRunning?.() ?? true);
  const reader = makeReader(() => source()?.() ?? { objects: [] }, config.frame, getWindow);
  return {
    ...several.each[name],
    install(win) {
      several.install(win);
      offer(win, reader);
    },
  };
};

export const perceptions = {
  ...Object.fromEntries(Object.keys(MAKERS).map((name) => [name, withReader(name)])),
  probe,
};
