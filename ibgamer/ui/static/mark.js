// The leak audit's mark on a version whose rules only repeat what its extractor has decided.

import { h } from "./dom.js";

export const MARK = "decides in its extractor";
const MEANING = "Its extractor works out which action is best, and its rules mostly repeat that.";

export const isMarked = (game, version) => game.deciding.includes(version);
export const mark = () => h("small", { class: "mark warn", title: MEANING }, MARK);
