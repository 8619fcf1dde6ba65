// A perception is `(config, getWindow) => { install?(win), see(), needsPaint? }`. `see` returns the raw input: JSON,
// but for an optional `data` of bytes.

import { canvas2d } from "./canvas2d.js";
import { cocos } from "./cocos.js";
import { dom } from "./dom.js";
import { phaser } from "./phaser.js";
import { pixels } from "./pixels.js";
import { pixi } from "./pixi.js";
import { read } from "./read.js";
import { three } from "./three.js";

export const perceptions = { canvas2d, cocos, dom, phaser, pixels, pixi, read, three };
