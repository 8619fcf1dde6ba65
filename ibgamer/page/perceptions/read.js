// The `read` perception: whatever an expression of the game.yaml gives.

import { expression } from "../expressions.js";

export const read = (config, getWindow) => ({ see: expression("perception.read", config.read, getWindow) });
