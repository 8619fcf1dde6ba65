format: 1
name: Crazy Snake
url: https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/
goal: |
  Steer the snake to the coin on a board of 17 by 17 cells. Each coin scores 1 and makes the snake a cell longer, and
  another appears on a free cell. The snake moves one cell every 200 ms, in the last direction given, and cannot turn
  straight back. It dies when it leaves the board or runs into itself. As the score rises, the board tilts, shrinks and
  spins on the screen, but the keys keep their meaning on the board.

  The raw input is in the board's own cells, however it is turned: x from 0 at the left, y from 0 at the top.
  - size: 17.
  - snake: [[x, y], ...], head first. The cell that a coin adds shows after the next move.
  - heading: "up", "down", "left" or "right", the way it last moved.
  - coin: [x, y].
credits: >-
  Code and art by Lessmilk (lessmilk.com), whose notice allows reading the code but not reusing it or the art.
  Hosted in Alex Woon's collection (github.com/noowxela/phaser-examples).
viewport: [500, 500]
perception:
  read: |
    (({ snake_array, current_direction, coin }) => {
      const cell = ({ x, y }) => [Math.round(x / 20) + 8, Math.round(y / 20) + 8];
      return {
        size: 17,
        snake: snake_array.map(cell).filter(([, y], index) => index === 0 || y < 17),
        heading: ["up", "down", "right", "left"][current_direction - 1],
        coin: cell(coin),
      };
    })(game.state.states.Play)
start:
  - until: game.state.states.Menu.cursor
  - press: ArrowUp
  # Until its first move, the snake can be turned back into itself.
  - until: game.state.states.Play.current_direction
actions:
  wait: {}
  up: { hold: [ArrowUp] }
  down: { hold: [ArrowDown] }
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
score: score
over: game.state.states.Play.is_dead
tick: 50
seconds: 90
