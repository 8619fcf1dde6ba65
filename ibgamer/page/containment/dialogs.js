// Answers dialogs at once, since each would stop the page until someone did.

import { clock } from "../time/clock.js";

const SHOWN_FRAMES = 12;

let last = { text: "", frame: -Infinity };

/** What a dialog has just said, for those who read the screen. */
export const dialogText = () => (clock.frame - last.frame < SHOWN_FRAMES ? last.text : "");

export function installDialogs(win) {
  const show = (message) => void (last = { text: String(message ?? ""), frame: clock.frame });
  win.print = () => {};
  win.alert = show;
  win.confirm = (message) => (show(message), true);
  win.prompt = (message, suggested) => (show(message), String(suggested ?? ""));
}
