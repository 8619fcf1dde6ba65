// Crazy Snake: for each way that the head can go, the steps to the coin, and how well placed the snake would then be
// for the coin after it, wherever that appears. The body moves on meanwhile, so a cell counts as free from the step
// at which the tail has left it. Lag needs no care: a move takes 200 ms, and the last key before it counts.

const SIZE = 17;
// The board has a rim of wall cells, so that no step needs a bounds check.
const STRIDE = SIZE + 2;
const CELLS = STRIDE * STRIDE;
const WAYS = { up: -STRIDE, down: STRIDE, left: -1, right: 1 };
const STEPS = Object.values(WAYS);
// Of the many shortest paths, those are tried that keep to each of these orders of preference.
const PATH_STYLES = [
  [-STRIDE, STRIDE, -1, 1],
  [-1, 1, -STRIDE, STRIDE],
  [STRIDE, -STRIDE, 1, -1],
  [1, -1, STRIDE, -STRIDE],
];
const NEVER = 9999;
const NO_PATH_STEPS = 40;

const cellAt = ([x, y]) => (y + 1) * STRIDE + x + 1;
const onBoard = ([x, y]) => x >= 0 && y >= 0 && x < SIZE && y < SIZE;

const EMPTY_BOARD = new Int16Array(CELLS).fill(NEVER);
for (let y = 0; y < SIZE; y++) EMPTY_BOARD.fill(0, cellAt([0, y]), cellAt([SIZE, y]));
const queue = new Int16Array(CELLS);

/** For each cell, the first step at which the head may enter it. A growing snake's tail waits a step. */
function opening(body, growing) {
  const opensAt = EMPTY_BOARD.slice();
  body.forEach((cell, index) => (opensAt[cell] = body.length - index + (growing ? 1 : 0)));
  // The snake cannot turn straight back.
  opensAt[body[1]] = Math.max(opensAt[body[1]], 2);
  return opensAt;
}

/** The step at which each cell is first reached, or 0, after a first step to one of `starts`. */
function flood(opensAt, starts) {
  const steps = new Int16Array(CELLS);
  let count = 0;
  for (const cell of starts) {
    if (opensAt[cell] > 1) continue;
    steps[cell] = 1;
    queue[count++] = cell;
  }
  for (let index = 0; index < count; index++) {
    const step = steps[queue[index]] + 1;
    for (let way = 0; way < STEPS.length; way++) {
      const cell = queue[index] + STEPS[way];
      if (steps[cell] || opensAt[cell] > step) continue;
      steps[cell] = step;
      queue[count++] = cell;
    }
  }
  return { steps, count };
}

/** A shortest path, from its end back to its first step. */
function pathTo(end, steps, style) {
  const path = [end];
  for (let cell = end; steps[cell] > 1; path.push(cell)) {
    let way = 0;
    while (steps[cell + style[way]] !== steps[cell] - 1) way++;
    cell += style[way];
  }
  return path;
}

/** Room for less than twice the snake's length is a trap in the making. */
const cellsShort = (body, reached) => Math.max(0, 2 * body.length - reached);

/** For a snake that has just eaten: the mean steps to a free cell, and the room that it lacks. */
function outlook(body) {
  const opensAt = opening(body, true);
  const { steps, count } = flood(
    opensAt,
    STEPS.map((step) => body[0] + step),
  );
  let total = 0;
  for (let cell = 0; cell < CELLS; cell++) if (!opensAt[cell]) total += steps[cell] || NO_PATH_STEPS;
  const meanSteps = total / (SIZE * SIZE - body.length);
  return { next_coin_steps: Math.round(meanSteps * 100) / 100, cells_short: cellsShort(body, count) };
}

/** What follows from a first step to `start`. Null if that step is fatal. */
function explore(body, opensAt, coin, start) {
  const { steps, count } = flood(opensAt, [start]);
  if (!count) return null;
  if (!steps[coin]) {
    return { coin_steps: NO_PATH_STEPS, next_coin_steps: NO_PATH_STEPS, cells_short: cellsShort(body, count) };
  }
  const outlooks = PATH_STYLES.map((style) => outlook(pathTo(coin, steps, style).concat(body).slice(0, body.length)));
  outlooks.sort((one, other) => one.cells_short - other.cells_short || one.next_coin_steps - other.next_coin_steps);
  return { coin_steps: steps[coin], ...outlooks[0] };
}

function extract(raw, memory) {
  if (!(raw?.snake?.length > 1) || !raw.coin || !raw.snake.every(onBoard)) return {};
  const body = raw.snake.map(cellAt);
  const coin = cellAt(raw.coin);
  if (body[0] === memory.head && coin === memory.coin) return memory.state;

  if (body[0] !== memory.head) memory.growing = body[0] === memory.coin;
  const opensAt = opening(body, memory.growing);
  const state = {};
  for (const [way, step] of Object.entries(WAYS)) state[way] = explore(body, opensAt, coin, body[0] + step);
  Object.assign(memory, { head: body[0], coin, state });
  return state;
}
