// The `cocos` perception: the running scene of a Cocos2d-html5 2 or Cocos2d-JS 3 game.

import { idOf, seeEngine } from "./finding.js";
import { multiply, pose } from "./geometry.js";
import { installImages, nameOfImage } from "./images.js";
import { add, hex, makeScene, mirrored, nameOf, textOf, tintOf } from "./scene.js";

// Cocos counts y upwards.
const UPSIDE_DOWN = pose(0, 0, 0, 1, -1);

const rgb = ({ r, g, b }) => (r << 16) | (g << 8) | b;

function localMatrix(node) {
  const anchor = node.getAnchorPointInPoints();
  const shift = node.isIgnoreAnchorPointForPosition() ? anchor : { x: 0, y: 0 };
  const [x, y] = [node.getPositionX() + shift.x, node.getPositionY() + shift.y];
  return pose(x, y, (-node.getRotationX() * Math.PI) / 180, node.getScaleX(), node.getScaleY(), anchor.x, anchor.y);
}

function describe(cc, node, object) {
  if (node.getString) return Object.assign(object, { kind: "text", text: textOf(node.getString()) });
  if (node instanceof cc.LayerColor)
    return Object.assign(object, { kind: "shape", shape: "rect", color: hex(rgb(node.getColor())) });
  if (!node.getTextureRect) return null;
  // Cocos 2 tints by swapping the texture for a painted copy.
  const picture = (node._originalTexture ?? node.getTexture())?.getHtmlElementObj();
  const { x, y, width, height } = node.getTextureRect();
  object.image = picture ? nameOfImage(picture) : undefined;
  if (picture && (width !== picture.width || height !== picture.height)) object.crop = [x, y, width, height];
  object.color = tintOf(rgb(node.getColor()));
  return object;
}

function walk(cc, scene, node, outer, group) {
  if (!node.isVisible()) return;
  const matrix = multiply(outer, localMatrix(node));
  const name = nameOf(node.getName?.()) ?? (node.getTag() === -1 ? undefined : textOf(node.getTag()));
  const object = describe(cc, node, { id: node.__instanceId ?? idOf(node), kind: "sprite", name, group });
  const alpha = (node.getDisplayedOpacity?.() ?? 255) / 255;
  if (object && alpha > 0) {
    const { width, height } = node.getContentSize();
    const box = [0, -height, width, height];
    add(
      scene,
      object,
      alpha,
      mirrored(multiply(matrix, UPSIDE_DOWN), box, node.isFlippedX?.(), node.isFlippedY?.()),
      box,
    );
  }
  if (object?.kind === "text") return; // Its children are its letters.
  for (const child of node.getChildren() ?? []) walk(cc, scene, child, matrix, name ?? group);
}

/** Asking Cocos 2 for its director would make one. */
const directorOf = (cc) => cc?.director ?? cc?.s_SharedDirector;

function see(cc) {
  if (!cc) return makeScene();
  const director = directorOf(cc);
  const [{ width, height }, { x, y }] = [director.getVisibleSize(), director.getVisibleOrigin()];
  const scene = makeScene(width, height);
  walk(cc, scene, director.getRunningScene(), pose(-x, height + y, 0, 1, -1));
  return scene;
}

export function cocos(config, getWindow) {
  const find = () => {
    const { cc } = getWindow();
    return cc?.LayerColor && directorOf(cc)?.getRunningScene?.() ? cc : null;
  };
  return { install: installImages, see: seeEngine("Cocos2d (not Cocos Creator)", find, see) };
}
