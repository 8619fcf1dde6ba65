format: 1
name: Pop the Lock
url: https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/
goal: >-
  A bar sweeps around a ring at 3 degrees a frame, and a ball sits somewhere on the ring. Tap while the bar points
  within 10 degrees of the ball to pop it, which scores 1. The bar then turns back, and the ball moves elsewhere.
  Tapping at any other time ends the game, and so does letting the bar pass the ball. The game does not measure across
  the ring's leftmost point: there, only the part of the 10 degrees on the ball's side of that point counts.
credits: >-
  From Alex Woon's collection (github.com/noowxela/phaser-examples), which extends jojoee/phaser-examples and declares
  the MIT licence. The game's own files name no author.
viewport: [320, 480]
perception: phaser
start:
  - until: game.state.states.PlayGame.bar
  - wait: 100
  - click: [0.5, 0.5]
  - until: game.state.states.PlayGame.bar.rotationDirection
actions:
  wait: {}
  tap: { click: [0.5, 0.5] }
# The game keeps no score, but Phaser counts a listener's calls. Every tap is a pop, except one that ends the game.
score: |
  (({ bar }) => game.input.onDown._bindings[0].callCount - (!bar.rotationDirection && !bar.crossingBall ? 1 : 0))(
    game.state.states.PlayGame
  )
over: game.state.states.PlayGame.bar.rotationDirection === 0
tick: 33
seconds: 60
