format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Space
  - wait: 100
playing: started && !dead
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  up: [ArrowUp, w]
  down: [ArrowDown, s]
score:
  - score
over: dead
notes: Space or Enter on the end screen starts again at once. No point was scored in the check.
