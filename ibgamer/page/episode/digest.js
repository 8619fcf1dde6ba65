const { imul } = Math;
const encode = TextEncoder.prototype.encodeInto.bind(new TextEncoder());
const [Bytes, Words] = [Uint8Array, Int32Array];
const MOST_BYTES_A_CHARACTER = 3;

let scratch = new Bytes(1 << 16);
let scratchWords = new Words(scratch.buffer);

/** The sums live in a typed array between calls, since a closure would allocate for each 32-bit value. */
function mix(sums, words, count) {
  let low = sums[0];
  let high = sums[1];
  for (let index = 0; index <= count; index++) {
    low = imul(low ^ (index < count ? words[index] : count), 0x01000193);
    low ^= low >>> 15;
    high = imul((high + low) | 0, 0x85ebca6b);
  }
  sums[0] = low;
  sums[1] = high;
}

/** A running 64-bit checksum of strings and bytes. It tells episodes apart; it does not resist forgery. */
export function makeDigest() {
  const sums = Words.of(0x811c9dc5, 0x9e3779b9);
  const hex = (word) => (word >>> 0).toString(16).padStart(8, "0");
  return {
    addText(text) {
      if (scratch.length < text.length * MOST_BYTES_A_CHARACTER + 4) {
        scratch = new Bytes(4 * (text.length + 1));
        scratchWords = new Words(scratch.buffer);
      }
      const { written } = encode(text, scratch);
      scratch.fill(0, written, written + 3);
      mix(sums, scratchWords, (written + 3) >> 2);
    },
    addBytes: (bytes) => mix(sums, new Words(bytes.buffer, bytes.byteOffset, bytes.length >> 2), bytes.length >> 2),
    value: () => hex(sums[1]) + hex(sums[0]),
  };
}
