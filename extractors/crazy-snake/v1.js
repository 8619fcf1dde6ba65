// Crazy Snake: for each way that the head can go, the steps to the coin and the room that is left.

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const STEPS = Object.values(WAYS);
const NO_PATH_STEPS = 60;

/** For each cell, the number of moves after which the body has left it. */
function freeAfterMoves({ size, snake }) {
  const moves = new Int16Array(size * size);
  // One more than the length says, since the snake may be about to grow.
  snake.forEach(([x, y], index) => (moves[y * size + x] = snake.length - index + 1));
  return moves;
}

/** Floods the board from the head's next cell. Null if that move is fatal. */
function explore({ size, snake, coin }, freeAfter, [dx, dy]) {
  const steps = new Int16Array(size * size);
  const queue = [];
  const visit = (x, y, step) => {
    const cell = y * size + x;
    if (x < 0 || y < 0 || x >= size || y >= size || steps[cell] || freeAfter[cell] > step) return;
    steps[cell] = step;
    queue.push(cell);
  };
  visit(snake[0][0] + dx, snake[0][1] + dy, 1);
  if (!queue.length) return null;
  for (const cell of queue) {
    for (const [sx, sy] of STEPS) visit((cell % size) + sx, Math.floor(cell / size) + sy, steps[cell] + 1);
  }
  return {
    coin_steps: steps[coin[1] * size + coin[0]] || NO_PATH_STEPS,
    cells_short: Math.max(0, 2 * snake.length - queue.length),
  };
}

function extract(raw, memory) {
  if (!raw?.snake?.length || !raw.coin) return {};
  const key = `${raw.snake[0]} ${raw.coin}`;
  if (memory.key !== key) {
    const freeAfter = freeAfterMoves(raw);
    memory.key = key;
    memory.state = {};
    for (const [way, step] of Object.entries(WAYS)) memory.state[way] = explore(raw, freeAfter, step);
  }
  return memory.state;
}
