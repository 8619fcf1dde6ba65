// The scene of a Phaser 3 or 4 game.

import { idOf } from "./finding.js";
import { multiply, pose, round } from "./geometry.js";
import { PATH_BUILDERS, pathDraws } from "./paths.js";
import { keyOf } from "./phaser2.js";
import {
  add,
  addTilemap,
  bodyBox,
  hex,
  keep,
  makeScene,
  mirrored,
  nameOf,
  setVelocity,
  textOf,
  tintOf,
} from "./scene.js";

const [LOADING, SLEEPING] = [3, 7];
const MATTER_STEPS_A_SECOND = 60;
// These have a texture's size, which says nothing of where they draw.
const UNBOXED = ["Blitter", "Rope"];
const SHAPES = { Rectangle: "rect", Arc: "circle", Ellipse: "circle", Curve: "curve" };

function triangle(pen, outline, corners) {
  pen.path = [];
  for (let at = 0; at < 6; at += 2) PATH_BUILDERS.lineTo(pen.path, pen.matrix, corners[at], corners[at + 1]);
  pen.draw(pen.path, outline);
}

function fillRect(pen, ...rectangle) {
  const path = [];
  PATH_BUILDERS.rect(path, pen.matrix, ...rectangle);
  pen.draw(path, false);
}

// A Graphics object's commands by number: how many arguments each has, and what it does.
const COMMANDS = {
  0: [7, (pen, ...args) => PATH_BUILDERS.arc(pen.path, pen.matrix, ...args)],
  1: [0, (pen) => (pen.path = [])],
  3: [4, fillRect],
  4: [2, (pen, x, y) => PATH_BUILDERS.lineTo(pen.path, pen.matrix, x, y)],
  5: [2, (pen, x, y) => PATH_BUILDERS.moveTo(pen.path, pen.matrix, x, y)],
  6: [3, (pen, _, color) => (pen.line = color)],
  7: [2, (pen, color) => (pen.fill = color)],
  8: [0, (pen) => pen.draw(pen.path, false)],
  9: [0, (pen) => pen.draw(pen.path, true)],
  10: [6, (pen, ...corners) => triangle(pen, false, corners)],
  11: [6, (pen, ...corners) => triangle(pen, true, corners)],
  14: [0, (pen) => pen.saved.push(pen.matrix)],
  15: [0, (pen) => (pen.matrix = pen.saved.pop() ?? pen.matrix)],
  16: [2, (pen, x, y) => (pen.matrix = multiply(pen.matrix, pose(x, y)))],
  17: [2, (pen, x, y) => (pen.matrix = multiply(pen.matrix, pose(0, 0, 0, x, y)))],
  18: [1, (pen, radians) => (pen.matrix = multiply(pen.matrix, pose(0, 0, radians)))],
  21: [8, (pen, ...args) => (pen.fill = args[4])],
  22: [6, (pen, ...args) => (pen.line = args[2])],
};

function addGraphics(scene, object, alpha, matrix, commands) {
  const pen = { matrix, path: [], saved: [], fill: 0, line: 0 };
  pen.draw = (path, outline) => {
    for (const draw of pathDraws(path, hex(outline ? pen.line : pen.fill), outline))
      keep(scene, { ...object, ...draw, kind: "shape", points: undefined }, alpha);
  };
  for (let at = 0; at < commands.length;) {
    const [count, run] = COMMANDS[commands[at++]] ?? [0];
    run?.(pen, ...commands.slice(at, (at += count)));
  }
}

function cameraMatrix(camera, factorX, factorY) {
  const [x, y] = [camera.width * camera.originX, camera.height * camera.originY];
  const { zoom, zoomX = zoom, zoomY = zoom, scrollX, scrollY } = camera;
  return pose(camera.x + x, camera.y + y, camera.rotation, zoomX, zoomY, x + scrollX * factorX, y + scrollY * factorY);
}

function describe(object, node) {
  if (typeof node.text === "string") return Object.assign(object, { kind: "text", text: textOf(node.text) });
  if (node.isFilled !== undefined) {
    const color = hex(node.isFilled ? node.fillColor : node.strokeColor);
    const outline = node.isFilled ? undefined : true;
    return Object.assign(object, { kind: "shape", shape: SHAPES[node.type] ?? "lines", color, outline });
  }
  const [texture, frame] = [node.displayTexture ?? node.texture, node.displayFrame ?? node.frame];
  if (!texture || UNBOXED.includes(node.type)) return null;
  object.image = keyOf(texture.key);
  if (frame && frame.name !== "__BASE") object.frame = frame.name;
  if (node.anims?.isPlaying) object.animation = node.anims.currentAnim.key;
  object.color = tintOf(node.tintTopLeft);
  return object;
}

function addPhysics(object, { body }, view) {
  if (!body || body.enable === false) return;
  const { velocity, bounds } = body;
  const pace = bounds ? MATTER_STEPS_A_SECOND : 1;
  if (velocity) setVelocity(object, view, velocity.x * pace, velocity.y * pace);
  if (body.blocked) object.body = bodyBox(view, body.x, body.y, body.width, body.height);
}

function addNode(scene, node, object, matrix, alpha) {
  if (node.layer?.data && node.tilemap) {
    if (!node.layer.orientation || node.layer.orientation === "orthogonal")
      addTilemap(scene, node.layer, matrix, node.tilemap.tileWidth, node.tilemap.tileHeight);
  } else if (node.commandBuffer) addGraphics(scene, object, alpha, matrix, node.commandBuffer);
  else if (describe(object, node)) {
    const box = [-(node.displayOriginX ?? 0), -(node.displayOriginY ?? 0), node.width, node.height];
    add(scene, object, alpha, mirrored(matrix, box, node.flipX, node.flipY), box);
  }
}

/** `outer` is what the containers above have added up to. A container's body passes to what it holds. */
function walk(scene, nodes, cameras, outer) {
  for (const node of nodes) {
    const alpha = outer.alpha * (node.alpha ?? 1);
    if (node.visible === false || !(alpha > 0)) continue;
    const camera = outer.camera ?? cameras.find(({ id }) => !(node.cameraFilter & id));
    if (!camera || node.cameraFilter & camera.id) continue;
    const own = pose(node.x ?? 0, node.y ?? 0, node.rotation, node.scaleX, node.scaleY);
    const matrix = outer.matrix ? multiply(outer.matrix, own) : own;
    const factorX = outer.factorX * (node.scrollFactorX ?? 1);
    const factorY = outer.factorY * (node.scrollFactorY ?? 1);
    const mover = node.body ? node : outer.mover;
    if (Array.isArray(node.list)) {
      const group = nameOf(node.name) ?? outer.group;
      walk(scene, node.list, cameras, { camera, matrix, alpha, factorX, factorY, group, mover });
      continue;
    }
    const view = cameraMatrix(camera, factorX, factorY);
    const object = { id: idOf(node), kind: "sprite", name: nameOf(node.name), group: outer.group };
    const first = scene.objects.length;
    addNode(scene, node, object, multiply(view, matrix), alpha);
    for (let at = first; mover && at < scene.objects.length; at++) addPhysics(scene.objects[at], mover, view);
  }
}

export function seePhaser3(game) {
  const scene = { ...makeScene(game.canvas.width, game.canvas.height), scenes: [], camera: null, tilemaps: [] };
  let most = -1;
  for (const { sys } of game.scene.scenes) {
    const { key, visible, status } = sys.settings;
    const cameras = visible && status >= LOADING && status < SLEEPING && sys.cameras.cameras.filter((it) => it.visible);
    if (!cameras?.length) continue;
    scene.scenes.push(key);
    walk(scene, sys.displayList.list, cameras, { alpha: 1, factorX: 1, factorY: 1 });
    // Of a backdrop, a level and a score board, the camera that matters is the one that has scrolled.
    const { scrollX, scrollY, zoom } = cameras[0];
    const scrolled = Math.abs(scrollX) + Math.abs(scrollY);
    if (scrolled <= most) continue;
    most = scrolled;
    const { e, f } = cameraMatrix(cameras[0], 1, 1);
    scene.camera = { x: round(-e), y: round(-f), zoom: round(zoom) };
  }
  scene.camera ??= { x: 0, y: 0, zoom: 1 };
  return scene;
}
