// Decodes sound on game time. Decoding can take longer than the rest of a load, and nobody listens, so a sound that an
// earlier episode decoded is silence of the same length. If the game reads its samples, the host plays the episode again.

import { makeDigest } from "../episode/digest.js";
import { native, wrap } from "../natives.js";
import { paint } from "../perception/paint.js";
import { held } from "./pending.js";

const MAX_SOUNDS = 500;

/** The channels and length of each sound that has been decoded, by its checksum. The host carries it over. */
export const sounds = {};
const silent = new native.WeakMap();
let anySilent = false;

function checksum(context, data) {
  const digest = makeDigest();
  digest.addBytes(new Uint8Array(data));
  return `${context.sampleRate} ${data.byteLength} ${digest.value()}`;
}

function decode(win, context, data, known, original) {
  if (!known || !(data instanceof win.ArrayBuffer) || data.byteLength === 0) return original.call(context, data);
  const key = checksum(context, data);
  if (!known[key]) {
    const decoding = original.call(context, data);
    const note = ({ numberOfChannels, length }) =>
      Object.keys(sounds).length < MAX_SOUNDS && (sounds[key] = [numberOfChannels, length]);
    decoding.then(note, () => {});
    return decoding;
  }
  const buffer = context.createBuffer(...known[key], context.sampleRate);
  silent.set(buffer, (anySilent = true));
  data.transfer(0); // Decoding takes the bytes away from the page.
  return native.Promise.resolve(buffer);
}

/** `known` is the last episode's `sounds`, or null if this game needs its samples. */
export function installAudioDecoding(win, known) {
  Object.assign(sounds, known);
  const decoding = (original) =>
    function (data, onDone, onError) {
      const decoded = held(win, "audio to decode", decode(win, this, data, known, original));
      if (onDone || onError) decoded.then(onDone, onError ?? (() => {}));
      return decoded;
    };
  const reading = (isSilent) => (original) =>
    function () {
      if (isSilent(this)) paint.missed ??= "sound";
      return original.apply(this, arguments);
    };
  wrap(win.BaseAudioContext.prototype, "decodeAudioData", decoding);
  for (const name of ["getChannelData", "copyFromChannel"])
    wrap(
      win.AudioBuffer.prototype,
      name,
      reading((buffer) => silent.has(buffer)),
    );
  wrap(
    win.OfflineAudioContext.prototype,
    "startRendering",
    reading(() => anySilent),
  );
}
