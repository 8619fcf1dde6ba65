// The `read` perception: whatever an expression of the game.yaml gives.

import { expression } from "../episode/expressions.js";

export const read = (config, getWindow) => ({ see: expression("perception.read", config.read, getWindow) });
