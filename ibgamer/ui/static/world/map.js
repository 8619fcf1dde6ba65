// Draws the shared canvas, and finds who is under the pointer.

const [GROUND, INK, FOOD, TRADE, DEATH] = ["#12151f", "#f4f5fa", "#8dff6a", "#ffd23e", "#ff6b6b"];
const REACH_CELLS = 2.5;

function disc(context, { x, y }, radius) {
  context.beginPath();
  context.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
}

function drawGround(context, { size, owners, food, inhabitants }, cell) {
  const side = cell > 6 ? 1 - 1 / cell : 1;
  context.fillStyle = "#0b0d14";
  context.fillRect(0, 0, size, size);
  owners.forEach((row, y) =>
    row.forEach((owner, x) => {
      Object.assign(context, { fillStyle: inhabitants[owner]?.colour ?? GROUND, globalAlpha: owner < 0 ? 1 : 0.6 });
      context.fillRect(x, y, side, side);
    }),
  );
  Object.assign(context, { globalAlpha: 1, fillStyle: FOOD, strokeStyle: "#000", lineWidth: 0.1 });
  for (const [x, y] of food) {
    const diamond = new Path2D(`M${x + 0.5} ${y + 0.1}l.4 .4l-.4 .4l-.4-.4z`);
    context.fill(diamond);
    context.stroke(diamond);
  }
}

function drawPeople(context, { inhabitants, events }) {
  for (const { kind, who, other } of events) {
    Object.assign(context, {
      strokeStyle: { trade: TRADE, death: DEATH }[kind] ?? INK,
      lineWidth: other === null ? 0.1 : 0.25,
    });
    disc(context, inhabitants[who], other === null ? 1.6 : 0);
    if (other !== null) context.lineTo(inhabitants[other].x + 0.5, inhabitants[other].y + 0.5);
    context.stroke();
  }
  for (const one of inhabitants.filter((one) => one.alive)) {
    Object.assign(context, { fillStyle: one.colour, strokeStyle: INK, lineWidth: 0.2 });
    disc(context, one, 0.6);
    context.fill();
    context.stroke();
  }
}

/** Dims all that the chosen inhabitant cannot see. */
function drawSight(context, { size, radius }, { x, y }) {
  const sight = [x - radius, y - radius, 2 * radius + 1, 2 * radius + 1];
  Object.assign(context, { fillStyle: "#05060a55", strokeStyle: INK, lineWidth: 0.12 });
  context.beginPath();
  context.rect(0, 0, size, size);
  context.rect(...sight);
  context.fill("evenodd");
  context.strokeRect(...sight);
}

export function drawMap(canvas, picture, chosen) {
  const cell = Math.ceil((Math.min(canvas.clientWidth, canvas.clientHeight) * devicePixelRatio) / picture.size) || 1;
  canvas.width = canvas.height = cell * picture.size;
  const context = canvas.getContext("2d");
  context.scale(cell, cell);
  drawGround(context, picture, cell);
  drawPeople(context, picture);
  if (picture.inhabitants[chosen]?.alive) drawSight(context, picture, picture.inhabitants[chosen]);
}

/** The nearest inhabitant, since they move while one aims, or else the owner of the cell. */
export function inhabitantAt(canvas, picture, { offsetX, offsetY }) {
  const { clientWidth, clientHeight } = canvas;
  const cell = Math.min(clientWidth, clientHeight) / picture.size;
  const x = (offsetX - clientWidth / 2) / cell + picture.size / 2;
  const y = (offsetY - clientHeight / 2) / cell + picture.size / 2;
  const distance = (one) => Math.hypot(one.x + 0.5 - x, one.y + 0.5 - y);
  const near = picture.inhabitants.filter((one) => one.alive && distance(one) <= REACH_CELLS);
  const owner = picture.inhabitants[picture.owners[Math.floor(y)]?.[Math.floor(x)]];
  return (near.sort((one, other) => distance(one) - distance(other))[0] ?? owner)?.id ?? null;
}
