format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Space
  - wait: 200
  - press: Space
  - wait: 200
playing: '!ibgamer.variable("c", "g", "h").islevelTransition && !ibgamer.variable("c", "g", "h").isPaused'
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
score:
  - ibgamer.variable("g", "c", "h").points
over: '["lose", "win"].includes(ibgamer.variable("c", "g", "h").level)'
notes: The points on the screen fall by one for a miss, and return to 0 at five, when a story screen waits for Space. The win was not reached. No point was scored in the check.
