// The `pixi` perception: the stage that a PixiJS 5 to 8 renderer drew last.

import { addFigure } from "./graphics.js";
import { idOf, makeLists, seeEngine, watchFor } from "./finding.js";
import { IDENTITY, boxAround, multiply, pose } from "./geometry.js";
import { installImages, nameOfAddress, nameOfImage } from "./images.js";
import { add, makeScene, nameOf, textOf, tintOf } from "./scene.js";

const DEFAULT_LABELS = ["Sprite", "Graphics", "TilingSprite", "NineSliceSprite", "Mesh"];

// Pixi 8 warns when its old names are read, so each is read only where the new one is missing.
const isModern = (node) => node.groupAlpha !== undefined;

function labelOf(node) {
  const label = isModern(node) ? node.label : node.name;
  return DEFAULT_LABELS.includes(label) ? undefined : nameOf(label);
}

function localMatrix({ position, scale, pivot, skew, rotation, _origin: origin }) {
  const [aboutX, aboutY] = [origin?.x ?? 0, origin?.y ?? 0];
  const placed = pose(position.x + aboutX, position.y + aboutY, rotation);
  const slant = { ...IDENTITY, a: Math.cos(skew.y), b: Math.sin(skew.y), c: Math.sin(skew.x), d: Math.cos(skew.x) };
  const sized = pose(0, 0, 0, scale.x, scale.y, pivot.x + aboutX, pivot.y + aboutY);
  return multiply(skew.x || skew.y ? multiply(placed, slant) : placed, sized);
}

function describeTexture(object, texture) {
  const source = texture.source ?? texture.baseTexture;
  const resource = source?.resource;
  const address = [source?.label, resource?.url, resource?.src].find((it) => /^(https?|data):/.test(it));
  const picture = texture.source ? resource : resource?.source;
  object.image = address ? nameOfAddress(address) : picture ? nameOfImage(picture) : undefined;
  const { x, y, width, height } = texture.frame;
  if (width === source?.width && height === source.height) return;
  object.frame = nameOf(texture.label ?? texture.textureCacheIds?.[0]);
  object.crop = [x, y, width, height];
}

function boxOf(node) {
  if (isModern(node)) {
    const { minX, minY, maxX, maxY } = node.bounds;
    return [minX, minY, maxX - minX, maxY - minY];
  }
  if (node.verticesBuffer) {
    const { x, y, w, h } = boxAround(node.verticesBuffer.data);
    return [x, y, w, h];
  }
  const { width, height } = node.tileTransform
    ? node
    : (node.texture?.orig ?? { width: node.textWidth, height: node.textHeight });
  return [-(node.anchor?.x ?? 0) * width, -(node.anchor?.y ?? 0) * height, width, height];
}

function addGraphics(scene, object, alpha, matrix, node) {
  const draw = (figure, inner, { color }, filled) =>
    addFigure(scene, object, alpha, inner ? multiply(matrix, toMatrix(inner)) : matrix, figure, tinted(color), filled);
  const tinted = (color) => (color === 0xffffff && typeof node.tint === "number" ? node.tint : color);
  for (const { shape, matrix, fillStyle, lineStyle } of node.geometry?.graphicsData ?? [])
    if (fillStyle.visible || lineStyle.visible)
      draw(shape, matrix, fillStyle.visible ? fillStyle : lineStyle, fillStyle.visible);
  for (const { action, data } of node.context?.instructions ?? [])
    for (const { shape, transform } of data.path?.shapePath.shapePrimitives ?? [])
      draw(shape, transform, data.style, action === "fill");
}

const toMatrix = ({ a, b, c, d, tx, ty }) => ({ a, b, c, d, e: tx, f: ty });

function walk(scene, node, outer, outerAlpha, group) {
  const alpha = outerAlpha * node.alpha;
  if (!node.visible || node.renderable === false || node.isMask || node.includeInBuild === false || !(alpha > 0))
    return;
  const matrix = multiply(outer, localMatrix(node));
  const object = { id: idOf(node), kind: "sprite", name: labelOf(node), group };
  if (typeof node.text === "string") {
    // A BitmapText's children are its letters.
    return add(scene, Object.assign(object, { kind: "text", text: textOf(node.text) }), alpha, matrix, boxOf(node));
  }
  if (node.context?.instructions || node.geometry?.graphicsData) addGraphics(scene, object, alpha, matrix, node);
  else if (node.texture?.frame && (node.bounds || !isModern(node))) {
    describeTexture(object, node.texture);
    object.color = tintOf(node.tint);
    add(scene, object, alpha, matrix, boxOf(node));
  }
  for (const child of node.children ?? []) walk(scene, child, matrix, alpha, object.name ?? group);
}

/** Pixi 7 keeps the stage in a part of its renderer. */
const stageOf = (holder) => holder._lastObjectRendered ?? holder.lastObjectRendered;

function see(holder) {
  if (!holder) return makeScene();
  const { width, height } = (holder.renderer ?? holder).screen;
  const scene = makeScene(width, height);
  walk(scene, stageOf(holder), IDENTITY, 1);
  return scene;
}

function isShowing(holder) {
  const renderer = holder.renderer ?? holder;
  return stageOf(holder)?.position && (renderer.canvas ?? renderer.view)?.isConnected;
}

export function pixi(config, getWindow) {
  const holdersIn = makeLists();
  return {
    install(win) {
      installImages(win);
      for (const key of ["_lastObjectRendered", "lastObjectRendered"])
        watchFor(win, key, (holder) => holdersIn(win).unshift(holder));
      for (const key of ["worldAlpha", "groupAlpha"]) watchFor(win, key, idOf);
    },
    see: seeEngine("PixiJS 5 to 8", () => holdersIn(getWindow()).find(isShowing), see),
  };
}
