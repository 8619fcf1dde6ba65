// Draws the shared canvas, and finds who is under the pointer.

const [GROUND, INK, FOOD, TRADE, DEATH] = ["#12151f", "#f4f5fa", "#8dff6a", "#ffd23e", "#ff6b6b"];
const REACH_CELLS = 2.5;

function disc(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
}

function drawGround(pen, { size, owners, food, inhabitants }, cell) {
  const side = cell > 6 ? 1 - 1 / cell : 1;
  pen.fillStyle = "#0b0d14";
  pen.fillRect(0, 0, size, size);
  owners.forEach((row, y) =>
    row.forEach((owner, x) => {
      Object.assign(pen, { fillStyle: inhabitants[owner]?.colour ?? GROUND, globalAlpha: owner < 0 ? 1 : 0.6 });
      pen.fillRect(x, y, side, side);
    }),
  );
  Object.assign(pen, { globalAlpha: 1, fillStyle: FOOD, strokeStyle: "#000", lineWidth: 0.1 });
  for (const [x, y] of food) {
    const diamond = new Path2D(`M${x + 0.5} ${y + 0.1}l.4 .4l-.4 .4l-.4-.4z`);
    pen.fill(diamond);
    pen.stroke(diamond);
  }
}

function drawPeople(pen, { inhabitants, events }) {
  for (const { kind, who, other } of events) {
    Object.assign(pen, {
      strokeStyle: { trade: TRADE, death: DEATH }[kind] ?? INK,
      lineWidth: other === null ? 0.1 : 0.25,
    });
    disc(pen, inhabitants[who], other === null ? 1.6 : 0);
    if (other !== null) pen.lineTo(inhabitants[other].x + 0.5, inhabitants[other].y + 0.5);
    pen.stroke();
  }
  for (const one of inhabitants.filter((one) => one.alive)) {
    Object.assign(pen, { fillStyle: one.colour, strokeStyle: INK, lineWidth: 0.2 });
    disc(pen, one, 0.6);
    pen.fill();
    pen.stroke();
  }
}

/** Dims all that the chosen inhabitant cannot see. */
function drawSight(pen, { size, radius }, { x, y }) {
  const sight = [x - radius, y - radius, 2 * radius + 1, 2 * radius + 1];
  Object.assign(pen, { fillStyle: "#05060a55", strokeStyle: INK, lineWidth: 0.12 });
  pen.beginPath();
  pen.rect(0, 0, size, size);
  pen.rect(...sight);
  pen.fill("evenodd");
  pen.strokeRect(...sight);
}

export function drawMap(canvas, picture, chosen) {
  const cell = Math.ceil((Math.min(canvas.clientWidth, canvas.clientHeight) * devicePixelRatio) / picture.size) || 1;
  canvas.width = canvas.height = cell * picture.size;
  const pen = canvas.getContext("2d");
  pen.scale(cell, cell);
  drawGround(pen, picture, cell);
  drawPeople(pen, picture);
  if (picture.inhabitants[chosen]?.alive) drawSight(pen, picture, picture.inhabitants[chosen]);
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
