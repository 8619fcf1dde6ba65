// The extractor's sandbox: a detached iframe, emptied of everything but the language. Only strings and a block of bytes
// go in, and only strings come out, since any object of ours would lead back to the page through its constructor.

import { STREAMS, generator } from "../time/random.js";
import { Failure } from "../failure.js";
import { native } from "../natives.js";

const MAX_STATE_LENGTH = 16 * 1024;
const MAX_MESSAGE_LENGTH = 400;

const setBytes = Uint8ClampedArray.prototype.set;

/** True while the iframe is made, so that our start-up script leaves it alone: its shims would lead to the page. */
export const sandboxes = { opening: false };

/** Runs inside the realm, from its source, in strict mode: that hides our frames from `caller` and stack traces. */
function inside(source, paramsJson, random, helpers) {
  const ALLOWED = `globalThis undefined NaN Infinity isFinite isNaN parseFloat parseInt Object Array String Number
    Boolean BigInt Symbol RegExp Math JSON Map Set WeakMap WeakSet Iterator Reflect ArrayBuffer DataView Int8Array
    Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array Error
    RangeError ReferenceError SyntaxError TypeError`.split(/\s+/);
  const { parse, stringify } = JSON;
  const [compile, Bytes, text] = [globalThis.eval, Uint8ClampedArray, String];

  // `window`, `document` and `location` cannot be deleted, so what they inherit is.
  for (const root of [globalThis, document]) {
    for (let owner = root; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const key of Reflect.ownKeys(owner)) if (!ALLOWED.includes(key)) Reflect.deleteProperty(owner, key);
    }
  }
  Math.random = random;
  if (helpers) {
    globalThis.helpers = (version) => {
      if (!Object.hasOwn(helpers, version)) throw new Error(`this ibgamer has no helpers(${version})`);
      return helpers[version];
    };
  }
  Object.defineProperty(Error, "prepareStackTrace", { value: undefined });

  const explain = (error) => {
    try {
      const line = /extractor\.js:(\d+)/.exec(error?.stack)?.[1];
      return `!${text(error)}${line ? ` (line ${line})` : ""}`;
    } catch {
      return "!it threw something that cannot be printed";
    }
  };
  const params = Object.freeze(parse(paramsJson));
  const memory = {};
  let extract, bytes;
  return {
    allocate: (length) => (bytes = new Bytes(length)),
    call(rawJson, infoJson) {
      try {
        const found = "typeof extract === 'function' ? extract : null";
        extract ??= compile(`"use strict"; ${source}\n;${found}\n//# sourceURL=extractor.js`);
        if (!extract) return "!it defines no function named extract";
        const raw = parse(rawJson);
        if (bytes) raw.data = bytes;
        const info = parse(infoJson);
        info.params = params;
        return stringify(extract(raw, memory, info)) ?? "!it returned nothing; return an object";
      } catch (error) {
        return explain(error);
      }
    },
  };
}

/**
 * Gives `(rawJson, bytes, infoJson) => stateJson`. Call it before the page's scripts run, so that they see nothing.
 * `helpers` is the source of the shared helpers by version, or null.
 */
export function openSandbox(source, params, seed, helpers) {
  const frame = native.createElement("iframe");
  sandboxes.opening = true;
  (document.documentElement ?? document).appendChild(frame);
  const evaluate = frame.contentWindow.eval;
  frame.remove();
  sandboxes.opening = false;
  const strings = [source, native.stringify(params)].map((text) => native.stringify(text));
  const random = `(${generator})(${seed}, ${STREAMS.extractor})`;
  const { allocate, call } = evaluate(`"use strict"; (${inside})(${strings}, ${random}, ${helpers ?? null})`);

  return (rawJson, bytes, infoJson) => {
    let result;
    try {
      if (bytes) setBytes.call(allocate(bytes.length), bytes);
      result = call(rawJson, infoJson);
    } catch {
      // What was thrown is the realm's, and is not safe to look at.
    }
    if (typeof result !== "string") throw new Failure("policy", "it ran out of stack or memory");
    if (result[0] === "!") throw new Failure("policy", result.slice(1, MAX_MESSAGE_LENGTH));
    if (result.length > MAX_STATE_LENGTH) {
      throw new Failure("policy", `its state is ${result.length} characters of JSON; the limit is ${MAX_STATE_LENGTH}`);
    }
    if (result[0] !== "{") throw new Failure("policy", `it returned ${result.slice(0, 40)}; return an object`);
    return result;
  };
}
