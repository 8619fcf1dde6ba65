// A raw input on its way from the perception: { json, bytes }.

import { makeDigest } from "../episode/digest.js";
import { Failure } from "../failure.js";
import { toJson } from "../natives.js";

const MAX_RAW_LENGTH = 1024 * 1024;

export function perceive(perception) {
  const raw = perception.see();
  const bytes = raw?.data instanceof Uint8ClampedArray ? raw.data : null;
  let json;
  try {
    json = toJson(bytes ? { ...raw, data: undefined } : raw) ?? "null";
  } catch (error) {
    throw new Failure("definition", `perception: the raw input is not JSON (${String(error).split("\n")[0]})`);
  }
  if (json.length <= MAX_RAW_LENGTH) return { json, bytes };
  throw new Failure("definition", `perception: the raw input is ${json.length} characters; the limit is 1 MiB`);
}

function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  return btoa(text);
}

export const exportRaw = ({ json, bytes }) => [json, bytes && toBase64(bytes)];

/** Every frame's checksum, for `check`. The raw inputs of those last taken can still be asked for. */
export function makeFrameLog() {
  let fresh = [];
  let taken = [];
  return {
    add(facts, raw) {
      const sum = makeDigest();
      sum.addText(raw.json);
      if (raw.bytes) sum.addBytes(raw.bytes);
      fresh.push({ facts: { ...facts, sum: sum.value() }, raw });
    },
    take() {
      [taken, fresh] = [fresh, []];
      return taken.map((entry) => entry.facts);
    },
    rawOf: (frame) => exportRaw(taken.find((entry) => entry.facts.frame === frame).raw),
  };
}
