/** A running 64-bit checksum of strings and bytes. It tells episodes apart; it does not resist forgery. */
export function makeDigest() {
  const { imul } = Math;
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  const mix = (word) => {
    low = imul(low ^ word, 0x01000193);
    low ^= low >>> 15;
    high = imul((high + low) | 0, 0x85ebca6b);
  };
  const hex = (word) => (word >>> 0).toString(16).padStart(8, "0");
  return {
    addText(text) {
      for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
      mix(-1);
    },
    addBytes(bytes) {
      const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
      for (let index = 0; index < words.length; index++) mix(words[index]);
    },
    value: () => hex(high) + hex(low),
  };
}
