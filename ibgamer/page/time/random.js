// Seeded random numbers. A seed's streams are independent, so that using one never moves another.

/** The xoshiro128** generator, filled by SplitMix32. It refers to nothing outside, so its source can be sent on. */
export function generator(seed, stream) {
  const { imul } = Math;
  const scramble = (x) => {
    x = imul(x ^ (x >>> 16), 0x21f0aaad);
    x = imul(x ^ (x >>> 15), 0x735a2d97);
    return x ^ (x >>> 15);
  };
  const rotate = (x, bits) => (x << bits) | (x >>> (32 - bits));
  let counter = scramble(seed) ^ scramble(imul(stream + 1, 0x85ebca6b));
  const fill = () => scramble((counter = (counter + 0x9e3779b9) | 0));
  let a = fill();
  let b = fill();
  let c = fill();
  let d = fill();
  return function random() {
    const result = imul(rotate(imul(b, 5), 7), 9);
    const shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotate(d, 11);
    return (result >>> 0) / 2 ** 32;
  };
}

export const STREAMS = { game: 0, extractor: 1, date: 2 };

const NOON_MS = Date.UTC(2024, 0, 15, 12);
const HOUR_MS = 3600000;

/** The date at game time 0. It varies with the seed, for games that seed their own generator from it. */
export const epochOf = (seed) => NOON_MS + Math.floor(generator(seed, STREAMS.date)() * HOUR_MS);

export function installRandom(win, random) {
  const randomBytes = (bytes) => bytes.map(() => random() * 256);
  win.Math.random = random;
  win.Crypto.prototype.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(randomBytes(bytes));
    return array;
  };
  win.Crypto.prototype.randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (kind) =>
      Math.floor(kind === "x" ? random() * 16 : 8 + random() * 4).toString(16),
    );
}
