format: 1
playable: true
viewport: [600, 820]
start:
  - wait: 100
  - press: Space
  - wait: 100
playing: "!start && !over"
controls:
  left: [ArrowLeft]
  right: [ArrowRight]
  up: [ArrowUp]
  down: [ArrowDown]
score: [score]
over: over
notes: The score counts the frames survived.
