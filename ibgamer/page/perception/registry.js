// Several perceptions at once, for readers that must work whatever draws the page.

import { canvas2d } from "./canvas2d.js";
import { cocos } from "./cocos.js";
import { dom } from "./dom.js";
import { phaser } from "./phaser.js";
import { pixels } from "./pixels.js";
import { pixi } from "./pixi.js";
import { read } from "./read.js";
import { three } from "./three.js";

export const MAKERS = { canvas2d, cocos, dom, phaser, pixels, pixi, read, three };

/** The named perceptions, each made once: a second one would record every draw twice. */
export function makePerceptions(names, config, getWindow) {
  const each = {};
  for (const name of names) each[name] ??= MAKERS[name](config, getWindow);
  return {
    each,
    install: (win) => Object.values(each).forEach((perception) => perception.install?.(win)),
    /** The name of the first of these engines that is running. */
    engine: () => Object.keys(each).find((name) => each[name].see.isRunning?.()),
  };
}
