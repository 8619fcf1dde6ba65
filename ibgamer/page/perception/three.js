// The `three` perception: the objects of the scenes that three.js rendered last, as their camera saw them.

import { native, wrap } from "../natives.js";
import { clock } from "../time/clock.js";
import { makeLists, seeEngine } from "./finding.js";
import { boxAround, round } from "./geometry.js";
import { installImages, nameOfImage } from "./images.js";
import { keep, makeScene, nameOf } from "./scene.js";

const boxes = new native.WeakMap();

/** The product of two 4 × 4 matrices, by columns. three's own classes would draw on the game's random numbers. */
function times(left, right, offset = 0) {
  const product = new Array(16);
  for (let column = 0; column < 16; column += 4) {
    const at = offset + column;
    for (let row = 0; row < 4; row++)
      product[column + row] =
        left[row] * right[at] +
        left[row + 4] * right[at + 1] +
        left[row + 8] * right[at + 2] +
        left[row + 12] * right[at + 3];
  }
  return product;
}

/** The least and greatest x, y and z of a geometry's points. */
function extentOf({ attributes }) {
  const points = attributes?.position;
  if (!points?.count) return null;
  const version = points.version ?? points.data.version;
  if (boxes.get(points)?.version !== version) {
    const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
    for (let at = 0; at < points.count; at++)
      [points.getX(at), points.getY(at), points.getZ(at)].forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      });
    boxes.set(points, { version, low, high });
  }
  return boxes.get(points);
}

/** The screen box of an extent's corners. An edge that passes behind the camera is cut at the near plane. */
function project({ low, high }, m, { width, height }) {
  const corners = [];
  for (let corner = 0; corner < 8; corner++) {
    const x = corner & 1 ? high[0] : low[0];
    const y = corner & 2 ? high[1] : low[1];
    const z = corner & 4 ? high[2] : low[2];
    const row = (at) => m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12];
    corners.push({ x: row(0), y: row(1), z: row(2), w: row(3) });
  }
  if (corners.every(({ z, w }) => z > w)) return null;
  const points = [];
  const plot = (x, y, w) => points.push(((x / w + 1) * width) / 2, ((1 - y / w) * height) / 2);
  corners.forEach((from, corner) => {
    if (from.z + from.w < 0) return;
    plot(from.x, from.y, from.w);
    for (let axis = 1; axis < 8; axis *= 2) {
      const to = corners[corner ^ axis];
      if (to.z + to.w >= 0) continue;
      const part = (from.z + from.w) / (from.z + from.w - to.z - to.w);
      plot(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part, from.w + (to.w - from.w) * part);
    }
  });
  return points.length ? boxAround(points) : null;
}

const scaleOf = (m, column) => Math.hypot(m[column], m[column + 1], m[column + 2]);
const positionOf = (m) => [round(m[12]), round(m[13]), round(m[14])];

function addObject(scene, camera, node, world, facts) {
  const extent = extentOf(node.geometry);
  const material = node.material?.[0] ?? node.material;
  const alpha = material?.transparent ? material.opacity : 1;
  if (!extent || !material?.visible || !(alpha > 0)) return;
  const seen = times(camera.matrixWorldInverse.elements, world);
  // A sprite always faces the camera.
  if (node.isSprite) seen.splice(0, 12, scaleOf(world, 0), 0, 0, 0, 0, scaleOf(world, 4), 0, 0, 0, 0, 1, 0);
  const box = project(extent, times(camera.projectionMatrix.elements, seen), scene);
  if (!box) return;
  const object = {
    id: node.id,
    kind: node.isSprite ? "sprite" : "mesh",
    ...facts,
    shape: node.isSprite ? undefined : node.geometry.type.replace(/(Buffer)?Geometry$/, "").toLowerCase() || undefined,
    image: material.map?.image ? nameOfImage(material.map.image) : undefined,
    color: material.color && `#${material.color.getHexString()}`,
    x: round(box.x),
    y: round(box.y),
    w: round(box.w),
    h: round(box.h),
    depth: round(-seen[14]),
    position: positionOf(world),
    size: [0, 1, 2].map((axis) => round((extent.high[axis] - extent.low[axis]) * scaleOf(world, 4 * axis))),
  };
  keep(scene, object, alpha);
}

function walk(scene, camera, node, group) {
  if (!node.visible) return;
  const [name, world] = [nameOf(node.name), node.matrixWorld.elements];
  if (node.geometry && node.layers.test(camera.layers)) {
    if (!node.isInstancedMesh) addObject(scene, camera, node, world, { name, group });
    for (let instance = 0; node.isInstancedMesh && instance < node.count; instance++)
      addObject(scene, camera, node, times(world, node.instanceMatrix.array, 16 * instance), { name, group, instance });
  }
  for (const child of node.children) walk(scene, camera, child, name ?? group);
}

function see(shown) {
  if (!shown) return { ...makeScene(), camera: null };
  const { renderer, cameras } = shown;
  const [{ width, height }, ratio] = [renderer.domElement, renderer.getPixelRatio()];
  const scene = makeScene(round(width / ratio), round(height / ratio));
  for (const [root, { camera }] of cameras) {
    const eye = camera.matrixWorld.elements;
    scene.camera ??= { position: positionOf(eye), direction: [8, 9, 10].map((at) => round(-eye[at])) };
    walk(scene, camera, root);
  }
  return scene;
}

/** Notes the camera of each scene in the latest frame. The first to draw on the screen itself is preferred. */
function watch(renderer) {
  const shown = { renderer, cameras: new native.Map(), frame: -1 };
  const noting = (render) =>
    function (root, camera) {
      if (root?.isScene && camera?.isCamera) {
        if (shown.frame !== clock.frame) shown.cameras.clear();
        shown.frame = clock.frame;
        if (!shown.cameras.get(root)?.direct) shown.cameras.set(root, { camera, direct: !renderer.getRenderTarget() });
      }
      return render.apply(this, arguments);
    };
  wrap(renderer, "render", noting);
  return shown;
}

export function three(config, getWindow) {
  const shownIn = makeLists();
  const find = () => shownIn(getWindow()).find((shown) => shown.cameras.size && shown.renderer.domElement.isConnected);
  return {
    install(win) {
      installImages(win);
      // three.js announces each renderer here, for its browser extension.
      win.__THREE_DEVTOOLS__ = new win.EventTarget();
      native.listen(win.__THREE_DEVTOOLS__, "observe", ({ detail }) => {
        if (detail.domElement && detail.render) shownIn(win).unshift(watch(detail));
      });
    },
    see: seeEngine("three.js", find, see),
  };
}
