format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Space
  - wait: 200
playing: ibgamer.variable("game", "controller").world.start_game && !ibgamer.variable("game", "controller").world.win && !ibgamer.variable("controller", "game").paused && !(ibgamer.variable("game", "controller").world.player?.health <= 0)
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  thrust: [ArrowUp, w]
score:
  - ibgamer.variable("game", "controller").world.score
  - ibgamer.variable("game", "controller").world.time_keeper
over: ibgamer.variable("game", "controller").world.win || ibgamer.variable("game", "controller").world.player?.health <= 0
notes: It keeps records of both points and survival time. It starts again by itself 5 s after death. Death was confirmed by setting its health, and the win was not reached.
