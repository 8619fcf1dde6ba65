// The scene of a Phaser 2 or Phaser CE game. Transforms are worked out here, since asking Phaser would update its own.

import { addFigure } from "./graphics.js";
import { idOf } from "./finding.js";
import { IDENTITY, multiply, pose, round } from "./geometry.js";
import { add, addTilemap, bodyBox, makeScene, nameOf, setVelocity, textOf, tintOf } from "./scene.js";

const UUID = /^[\da-f]{8}-[\da-f]{4}-/;
const DEFAULT_GROUPS = ["group", "__world", "_stage_root"];

export const keyOf = (key) => (UUID.test(nameOf(key)) ? undefined : nameOf(key));

/** Phaser 2.1 keeps a figure as four numbers, unless it is a polygon. */
function oldFigure({ type, points }) {
  const [x, y, width, height] = points;
  return type === 0 ? { points } : { type: type === 1 ? 1 : 3, x, y, width, height };
}

function sizeOf(node) {
  if (node.textWidth !== undefined) return [node.textWidth, node.textHeight];
  if (node.tilePosition) return [node.width, node.height];
  const { frame, baseTexture } = node.texture;
  const resolution = baseTexture?.resolution ?? 1;
  return [frame.width / resolution, frame.height / resolution];
}

function describe(object, node) {
  if (typeof node.text === "string") return Object.assign(object, { kind: "text", text: textOf(node.text) });
  const { animations } = node;
  object.image = keyOf(node.key?.key ?? node.key);
  if (animations?._frameData?.total > 1) object.frame = node.frameName || node.frame;
  if (animations?.currentAnim?.isPlaying) object.animation = animations.currentAnim.name;
  object.color = tintOf(node.tint);
  return object;
}

function addPhysics(object, { body, game }) {
  if (!body?.velocity || body.enable === false) return;
  setVelocity(object, IDENTITY, body.velocity.x, body.velocity.y);
  if (body.blocked)
    object.body = bodyBox(IDENTITY, body.x - game.camera.x, body.y - game.camera.y, body.width, body.height);
}

function addNode(scene, node, matrix, alpha, group) {
  const object = { id: idOf(node), kind: "sprite", name: nameOf(node.name), group };
  if (node.layer?.data && node.map) {
    const scrolled = multiply(matrix, pose(-node.scrollX, -node.scrollY));
    addTilemap(scene, node.layer, scrolled, node.map.tileWidth, node.map.tileHeight);
  } else if (node.graphicsData) {
    addPhysics(object, node);
    for (const data of node.graphicsData) {
      const color = data.fill ? data.fillColor : data.lineColor;
      if (data.fill || data.lineWidth)
        addFigure(scene, object, alpha, matrix, data.shape ?? oldFigure(data), color, data.fill);
    }
  } else if (node.texture?.frame || node.textWidth !== undefined) {
    const [width, height] = sizeOf(node);
    const { x = 0, y = 0 } = node.anchor ?? {};
    if (add(scene, describe(object, node), alpha, matrix, [-x * width, -y * height, width, height]))
      addPhysics(object, node);
  }
}

function walk(scene, parent, outer, outerAlpha, outerGroup) {
  const group = (!DEFAULT_GROUPS.includes(parent.name) && nameOf(parent.name)) || outerGroup;
  for (const node of parent.children) {
    const alpha = outerAlpha * node.alpha;
    if (!node.visible || !(alpha > 0) || node === node.game?.debug?.sprite) continue;
    const { position, scale, pivot } = node;
    const matrix = multiply(outer, pose(position.x, position.y, node.rotation, scale.x, scale.y, pivot.x, pivot.y));
    if (node.renderable !== false || node.textWidth !== undefined) addNode(scene, node, matrix, alpha, group);
    // A BitmapText's children are its letters.
    if (node.children && node.textWidth === undefined) walk(scene, node, matrix, alpha, group);
  }
}

export function seePhaser2({ width, height, camera, world, stage, state }) {
  const view = { x: round(camera.x), y: round(camera.y), zoom: round(world.scale.x) };
  const scene = {
    ...makeScene(width, height),
    scenes: state.current ? [state.current] : [],
    camera: view,
    tilemaps: [],
  };
  walk(scene, stage, IDENTITY, 1);
  return scene;
}
