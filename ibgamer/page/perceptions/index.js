// A perception is `(config, getWindow) => { install?(win), see(), needsPaint? }`. `see` returns the raw input: JSON,
// but for an optional `data` of bytes.

import { canvas2d } from "./canvas2d.js";
import { pixels } from "./pixels.js";
import { read } from "./read.js";

export const perceptions = { canvas2d, pixels, read };
