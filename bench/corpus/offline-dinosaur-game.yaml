format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 500
  - press: Space
  - wait: 200
playing: ibgamer.variable("O", "A", "C") === 1
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  jump: [ArrowUp, w, Space]
score:
  - ibgamer.variable("A", "O", "C")
over: ibgamer.variable("O", "A", "C") === 2
notes: The first screen, an error page, hides the playfield and is a title. Ducking with ArrowDown or S is optional. A jump on the end screen starts again.
