format: 1
name: Tetris
url: https://jakesgordon.com/games/tetris/
goal: |
  Fit falling pieces into a well 10 cells wide and 20 deep. A full row vanishes. The game ends when a new piece has no
  room. Each piece that lands scores 10, and clearing 1, 2, 3 or 4 rows at once scores 100, 200, 400 or 800.
  A piece appears at the top in any column and falls a row every 0.6 s, less 5 ms for each row cleared, down to 0.1 s.
  Each `left`, `right` or `down` moves it one cell. `rotate` turns it a quarter clockwise within its square box, and
  does nothing if a wall or a block is in the way. A piece locks as soon as it cannot fall, by itself or on `down`.
  There is no hard drop and no hold.

  The raw input is in cells, with x from 0 at the left and y from 0 at the top:
  - board: 20 strings of 10 characters, top row first. "#" is a landed block and "." is empty. The falling piece is
    not in it.
  - piece: {shape, x, y, rotation, cells, turns}. shape is one of I, J, L, O, S, T and Z. x and y are the top left
    corner of its box, which may lie outside the well. cells is the four [x, y] that it covers in the well.
    turns[r] is its four [x, y] from the box's corner at rotation r, and `rotate` takes r to (r + 1) % 4.
  - next: {shape, turns}, the piece in the preview. It will arrive at rotation 0.
  - rows: how many rows have been cleared.
credits: Jake Gordon and contributors (github.com/jakesgordon/javascript-tetris), MIT licence.
viewport: [420, 420]
perception:
  read: |
    (() => {
      const shapes = { cyan: "I", blue: "J", orange: "L", yellow: "O", green: "S", purple: "T", red: "Z" };
      const cellsOf = (type, x, y, rotation) => {
        const cells = [];
        eachblock(type, x, y, rotation, (...cell) => cells.push(cell));
        return cells;
      };
      const look = (type) => ({ shape: shapes[type.color], turns: [0, 1, 2, 3].map((r) => cellsOf(type, 0, 0, r)) });
      const board = Array(ny).fill("");
      for (let y = 0; y < ny; y++) for (let x = 0; x < nx; x++) board[y] += getBlock(x, y) ? "#" : ".";
      const { type, x, y, dir } = current;
      const piece = { ...look(type), x, y, rotation: dir, cells: cellsOf(type, x, y, dir) };
      return { board, piece, next: look(next.type), rows };
    })()
start:
  - press: Space
  - until: playing
actions:
  wait: {}
  left: { press: [ArrowLeft] }
  right: { press: [ArrowRight] }
  rotate: { press: [ArrowUp] }
  down: { press: [ArrowDown] }
score: score
over: "!playing"
tick: 50
seconds: 120
