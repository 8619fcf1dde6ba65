/* eslint no-unused-vars: ["error", { "varsIgnorePattern": "^play$|Frame$" }] */
// A WebGL page in which every draw shows: each is a blended square, which may sample one of two framebuffers.

const canvas = document.querySelector("canvas");
const gl = canvas.getContext("webgl", { antialias: false });
const arrays = gl.getExtension("OES_vertex_array_object");
const copy = new OffscreenCanvas(16, 16).getContext("2d");
const readBack = [];
const { random } = Math;
const pick = (list) => list[Math.floor(random() * list.length)];

const program = gl.createProgram();
const SHADERS = {
  [gl.VERTEX_SHADER]: `attribute vec2 corner; uniform vec3 place;
    void main() { gl_Position = vec4(corner + place.xy, place.z, 1); }`,
  [gl.FRAGMENT_SHADER]: `precision mediump float; uniform vec4 color; uniform sampler2D picture;
    void main() { gl_FragColor = color + 0.5 * texture2D(picture, gl_FragCoord.xy / 16.); }`,
};
for (const [kind, source] of Object.entries(SHADERS)) {
  const shader = gl.createShader(kind);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.enable(gl.BLEND);
gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
gl.enable(gl.DEPTH_TEST);

const shapes = [1, 0.5].map((size) => {
  const shape = arrays.createVertexArrayOES();
  arrays.bindVertexArrayOES(shape);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-size, -size, size, -size, -size, size, size, size), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return shape;
});

const SCREEN = { framebuffer: null, texture: null };
const buffers = [0, 1].map(() => {
  const [framebuffer, texture] = [gl.createFramebuffer(), gl.createTexture()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { framebuffer, texture };
});

const ALL = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT;
const reused = new Float32Array(4);

function clear(target, bits) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.clearColor(random(), random(), random(), 1);
  gl.clear(bits);
}

function draw(target, source) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.bindTexture(gl.TEXTURE_2D, source === target ? null : source.texture);
  arrays.bindVertexArrayOES(pick(shapes));
  reused.set([random() / 2, random() / 2, random() / 2, 0.1]);
  gl.uniform4fv(gl.getUniformLocation(program, "color"), reused);
  gl.uniform3fv(gl.getUniformLocation(program, "place"), [random() - 0.5, random() - 0.5, random()]);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

function readPixels() {
  const bytes = new Uint8Array(4);
  gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  readBack.push(String(bytes));
}

function readCopy() {
  copy.drawImage(canvas, 0, 0);
  readBack.push(String(copy.getImageData(8, 8, 1, 1).data));
}

function usualFrame(count) {
  clear(buffers[0], ALL);
  draw(buffers[0], SCREEN);
  clear(SCREEN, ALL);
  draw(SCREEN, buffers[0]);
  if (count % 50 === 0) readPixels();
}

const targets = [SCREEN, SCREEN, ...buffers];
const OFTEN = [
  () => clear(pick(targets), pick([ALL, ALL, ALL, gl.COLOR_BUFFER_BIT, gl.DEPTH_BUFFER_BIT, ALL | 2])),
  () => clear(pick(targets), ALL),
  () => draw(pick(targets), pick(targets)),
  () => draw(pick(targets), pick(targets)),
  () => gl.depthMask(random() < 0.6),
];
const SELDOM = [
  ...[readPixels, readCopy, () => readBack.push(canvas.toDataURL())],
  () => gl[pick(["enable", "disable", "disable"])](gl.SCISSOR_TEST),
  () => gl.scissor(0, 0, pick([8, 12]), 12),
  () => gl.colorMask(random() < 0.7, true, true, true),
  () => (canvas.width = pick([15, 16])),
];

function randomFrame() {
  for (let call = 0; call < 12; call++) pick(random() < 0.04 ? SELDOM : OFTEN)();
}

function throwingFrame(count) {
  usualFrame(count);
  try {
    gl.bindTexture(gl.TEXTURE_2D, count === 40 ? program : null);
  } catch (error) {
    readBack.push(error.name);
  }
}

function play(frame, count = 0) {
  frame(count);
  requestAnimationFrame(() => play(frame, count + 1));
}
