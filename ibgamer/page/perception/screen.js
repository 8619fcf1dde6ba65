// For survey/boxes.py, which bundles this on its own: where a raw input's pixels are in the viewport.

import { gameWindow } from "../windows/windows.js";
import { contentBox, largest, shownCanvases } from "./canvases.js";

/** The box that a raw input of this size covers: the game's canvas, or its whole window. */
export function screenBox(frame, onCanvas, width, height) {
  const win = gameWindow(frame);
  const canvases = onCanvas ? shownCanvases(win) : [];
  const canvas = canvases.find((it) => it.width === width && it.height === height) ?? largest(canvases);
  const box = canvas ? contentBox(canvas) : { x: 0, y: 0, w: width, h: height };
  if (!frame) return box;
  const { x, y, w, h } = contentBox(win.frameElement);
  const [scaleX, scaleY] = [w / win.innerWidth, h / win.innerHeight];
  return { x: x + box.x * scaleX, y: y + box.y * scaleY, w: box.w * scaleX, h: box.h * scaleY };
}
