// Draws a game's picture as large as it fits, with what the perception saw boxed on it.

const COLOURS = ["#ff5c7a", "#3be37f", "#4dc3ff", "#ffd23f", "#e08bff", "#ff9a3d", "#3df2e0"];

const MAX_LABELS = 14;
// A box this wide is scenery, and would hide what matters.
const BACKDROP_SHARE = 0.45;
// So is a size of which there are this many, such as a tile's.
const MANY = 40;
// A label that names a colour is drawn in it, light enough for dark text.
const NAMED = {
  red: "#ff5c7a",
  orange: "#ff9a3d",
  brown: "#c8956a",
  yellow: "#ffd23f",
  green: "#3be37f",
  cyan: "#3df2e0",
  blue: "#6aaeff",
  purple: "#c08bff",
  pink: "#ff9bd8",
  white: "#ffffff",
  grey: "#c3c8da",
  black: "#9096a8",
};

function colourOf(label) {
  const [word] = label.split(" ");
  if (Object.hasOwn(NAMED, word)) return NAMED[word];
  return COLOURS[[...label].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % COLOURS.length];
}

const sizeOf = (w, h) => `${Math.round(w)} ${Math.round(h)}`;

function drawLabels(context, boxes, width) {
  const taken = [];
  for (const [left, top, , , label] of boxes.toReversed()) {
    const length = context.measureText(label).width + 6;
    const [x, y] = [Math.max(0, Math.min(left, width - length)), Math.max(0, top - 14)];
    const touches = taken.some(
      (other) => x < other.x + other.length && x + length > other.x && Math.abs(y - other.y) < 14,
    );
    if (touches || taken.some((other) => other.label === label)) continue;
    context.fillStyle = colourOf(label);
    context.fillRect(x, y, length, 14);
    context.fillStyle = "#0b0d14";
    context.fillText(label, x + 3, y + 10.5);
    if (taken.push({ x, y, length, label }) === MAX_LABELS) return;
  }
}

/** A few pixels of the picture, which the page stretches to fill the room around it. */
export function drawGlow(canvas, picture) {
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "medium" });
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
}

/** The smallest box under the pointer. */
export function boxAt(canvas, [width, height], boxes, { offsetX, offsetY }) {
  const zoom = Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  const across = (offsetX - canvas.clientWidth / 2) / zoom + width / 2;
  const down = (offsetY - canvas.clientHeight / 2) / zoom + height / 2;
  const under = boxes.filter(([x, y, w, h]) => across >= x && across <= x + w && down >= y && down <= y + h);
  return under.sort((one, other) => one[2] * one[3] - other[2] * other[3])[0];
}

export function drawScreen(canvas, picture, [width, height], boxes) {
  const zoom = Math.min(canvas.clientWidth / width, canvas.clientHeight / height) || 1;
  const [across, down] = [width, height].map((side) => Math.round(side * zoom * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.drawImage(picture, 0, 0, width * zoom, height * zoom);
  const things = [];
  const ofSize = Map.groupBy(boxes, ([, , w, h]) => sizeOf(w, h));
  for (const [x, y, w, h, label] of boxes) {
    const isBackdrop = w > width * BACKDROP_SHARE || ofSize.get(sizeOf(w, h)).length > MANY;
    const box = [x, y, w, h].map((length) => Math.round(length * zoom));
    context.globalAlpha = isBackdrop ? 0.12 : 1;
    // The dark edge keeps a box visible on a picture of its own colour.
    for (const [strokeStyle, lineWidth] of [
      ["#0b0d1470", 3],
      [colourOf(label), 1],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth }).strokeRect(box[0] - 0.5, box[1] - 0.5, box[2] + 1, box[3] + 1);
    }
    if (!isBackdrop && x + w > 0 && x < width) things.push([...box, label]);
  }
  Object.assign(context, { globalAlpha: 1, font: `10px ${getComputedStyle(canvas).getPropertyValue("--mono")}` });
  drawLabels(context, things, width * zoom);
}
