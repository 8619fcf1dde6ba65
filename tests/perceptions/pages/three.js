import * as THREE from "./three.module.js";

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(320, 240);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(60, 320 / 240, 0.1, 100);
camera.position.set(0, 2, 8);
camera.lookAt(0, 0, 0);

const flat = (color) => new THREE.MeshBasicMaterial({ color });
const hero = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(1, 2, 1), flat(0xff0000)), { name: "hero" });
hero.position.x = -1;
hero.rotation.y = 0.5;
const team = Object.assign(new THREE.Group().add(hero), { name: "team" });
team.scale.setScalar(1.5);
const coin = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0x00ff00 }));
coin.position.set(2, 1, 0);
const floor = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(4, 40), flat(0x333333)), { name: "floor" });
floor.rotation.x = -Math.PI / 2;
floor.position.y = -2;
const rocks = new THREE.InstancedMesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), flat(0xffff00), 2);
rocks.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 0, 20));
rocks.setMatrixAt(1, new THREE.Matrix4().makeTranslation(3, -1, 0));
const scene = new THREE.Scene().add(team, coin, floor, rocks);

renderer.setAnimationLoop(() => {
  coin.position.x += 0.01;
  renderer.render(scene, camera);
});
