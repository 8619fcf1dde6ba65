// WebGL is drawn in software, and of a tick's frames `pixels` sees only the last. So calls wait in a queue until
// something reads their result, and a draw that a later `clear` wipes out is never made.
//
// Only the calls in QUEUED wait. Any other first empties the queue, so what it sets, such as a colour mask, the scissor
// or a framebuffer's attachments, is the same for a draw and for the clear that wipes it out.

import { native, wrap, wrapAccessor } from "../natives.js";
import { before } from "./hooks.js";
import { paint } from "./paint.js";

const DRAWS = /^draw(Arrays|Elements|RangeElements)/;
const QUEUED = new RegExp(
  `${DRAWS.source}|^(uniform|vertexAttrib|bind|blend|depth|texParameter|stencilFunc|stencilOp)|` +
    "^((en|dis)able(VertexAttribArray)?|clear(Color|Depth|Stencil)?|buffer(Sub)?Data|deleteBuffer|useProgram|" +
    "activeTexture|viewport|cullFace|frontFace|lineWidth|polygonOffset|pixelStorei|flush)$",
);
// No queued call changes what these give.
const INDEPENDENT = /^(create|get(Uniform|Attrib)Location|isContextLost)/;
const MAX_CALLS = 50_000;
const MAX_BYTES = 16 * 2 ** 20;
// Compiled games pass their whole heap, with an offset.
const MAX_ARGUMENT_BYTES = 2 ** 20;

// The bits of `clear`, and one for effects that no clear undoes.
const [DEPTH, STENCIL, COLOR, LASTING] = [0x100, 0x400, 0x4000, 1];
const [DEPTH_TEST, STENCIL_TEST, SCISSOR_TEST, RASTERIZER_DISCARD] = [0xb71, 0xb90, 0xc11, 0x8c89];
const READ_FRAMEBUFFER = 0x8ca8;

const { apply, getPrototypeOf, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { isArray } = Array;
const { isView } = ArrayBuffer;

/** Shared by a context, its canvas and its extensions. `target` is the framebuffer, or the state itself for the screen. */
const states = new native.WeakMap();
const deleted = new native.WeakMap();
let queue = [];
let queuedBytes = 0;
let isQueueing = false;

const markLasting = (state) => (state.writes |= LASTING);
const TRACKERS = {
  bindFramebuffer(state, slot, framebuffer) {
    if (+slot !== READ_FRAMEBUFFER && !deleted.has(framebuffer)) state.target = framebuffer ?? state;
  },
  deleteFramebuffer(state, framebuffer) {
    if (framebuffer) deleted.set(framebuffer, true);
    if (state.target === framebuffer) state.target = state;
  },
  enable: (state, what) => (state.writes |= +what === DEPTH_TEST ? DEPTH : +what === STENCIL_TEST ? STENCIL : 0),
  depthMask: (state, isOn) => (state.clearable = COLOR | STENCIL | (isOn ? DEPTH : 0)),
  beginQuery: markLasting,
  beginQueryEXT: markLasting,
  beginTransformFeedback: markLasting,
  stencilMaskSeparate: markLasting,
};

/** Going backwards, `wiped` has the bits of each target that will be cleared before anything reads them. */
function dropWipedDraws(calls) {
  const wiped = new native.Map();
  for (let at = calls.length - 1; at >= 0; at--) {
    const { state, target, writes, isClear } = calls[at];
    if (!writes) continue;
    const bits = wiped.get(target) ?? 0;
    if ((writes & ~bits) === 0) {
      calls[at] = null;
    } else if (isClear) {
      wiped.set(target, bits | writes);
    } else {
      // A draw may sample any framebuffer's texture, but not the screen.
      const ofScreen = target === state ? 0 : wiped.get(state);
      wiped.clear();
      wiped.set(state, ofScreen);
    }
  }
}

/** Makes the calls that are waiting. */
export function flushWebGl() {
  if (queue.length === 0) return;
  const calls = queue;
  [queue, queuedBytes] = [[], 0];
  dropWipedDraws(calls);
  try {
    for (const call of calls) if (call) apply(call.method, call.receiver, call.args);
  } catch {
    paint.missed ??= "none"; // The game should have had this error when it called.
  }
}

/** Lets WebGL calls wait while `work` runs. */
export async function queueingWebGl(work) {
  isQueueing = true;
  try {
    return await work();
  } finally {
    isQueueing = false;
    flushWebGl();
  }
}

/** Replaces each list of numbers with a copy, since the game goes on to reuse it. Says whether the call can wait. */
function copyLists(args) {
  for (let at = 0; at < args.length; at++) {
    const value = args[at];
    if (typeof value !== "object" || value === null) continue;
    if (isArray(value) || (isView(value) && value.slice)) {
      const bytes = value.byteLength ?? 8 * value.length;
      if (bytes > MAX_ARGUMENT_BYTES) return false;
      queuedBytes += bytes;
      args[at] = value.slice();
    } else if (!value[Symbol.toStringTag]?.startsWith("WebGL")) {
      return false;
    }
  }
  return true;
}

function queueing(name, method) {
  const [track, isQueued, isDraw, isClear] = [TRACKERS[name], QUEUED.test(name), DRAWS.test(name), name === "clear"];
  const isSwitch = name === "enable" || name === "disable";
  return function (...args) {
    const state = states.get(this);
    if (state) track?.(state, ...args);
    const limitsClears = isSwitch && (+args[0] === SCISSOR_TEST || +args[0] === RASTERIZER_DISCARD);
    if (!(isQueueing && isQueued && state && !limitsClears && copyLists(args))) {
      flushWebGl();
      const result = apply(method, this, args);
      if (name === "getExtension" && result) adopt(result, state);
      return result;
    }
    const isValidClear = isClear && !(args[0] & ~(COLOR | DEPTH | STENCIL));
    const writes = isDraw ? state.writes : isValidClear ? args[0] & state.clearable : 0;
    queue.push({ method, receiver: this, args, state, target: state.target, writes, isClear });
    if (queue.length > MAX_CALLS || queuedBytes > MAX_BYTES) flushWebGl();
  };
}

const wrapped = new native.WeakMap();

/** Puts the calls of a context or an extension through the queue. */
function adopt(owner, state) {
  states.set(owner, state);
  const prototype = getPrototypeOf(owner);
  if (wrapped.has(prototype)) return;
  wrapped.set(prototype, true);
  for (const name of ownKeys(prototype)) {
    const { value } = getOwnPropertyDescriptor(prototype, name);
    if (typeof value === "function" && name !== "constructor" && !INDEPENDENT.test(name))
      prototype[name] = queueing(name, value);
  }
  wrapAccessor(prototype, "drawingBufferColorSpace", { set: before(flushWebGl) });
}

/** Only for contexts that preserve their drawing buffer: a real frame would otherwise clear it, out of turn. */
export function installWebGlQueue(win) {
  const flushingItself = before(function () {
    if (states.has(this)) flushWebGl();
  });
  const flushingArgument = before((image) => states.has(image) && flushWebGl());
  const adopting = (getContext) =>
    function () {
      const context = getContext.apply(this, arguments);
      if (context?.drawArrays && !states.has(context)) {
        const state = { writes: COLOR, clearable: COLOR | DEPTH | STENCIL };
        adopt(context, Object.assign(state, { target: state }));
        states.set(this, state);
      }
      return context;
    };
  for (const { prototype } of [win.HTMLCanvasElement, win.OffscreenCanvas]) {
    wrap(prototype, "getContext", adopting);
    for (const name of ["width", "height"]) wrapAccessor(prototype, name, { set: flushingItself });
    for (const name of ["toDataURL", "toBlob", "convertToBlob", "transferToImageBitmap"])
      wrap(prototype, name, flushingItself);
  }
  for (const { prototype } of [win.CanvasRenderingContext2D, win.OffscreenCanvasRenderingContext2D])
    for (const name of ["drawImage", "createPattern"]) wrap(prototype, name, flushingArgument);
  wrap(win, "createImageBitmap", flushingArgument);
  const construct = (...args) => (flushWebGl(), Reflect.construct(...args));
  wrap(win, "VideoFrame", (original) => new Proxy(original, { construct }));
}
