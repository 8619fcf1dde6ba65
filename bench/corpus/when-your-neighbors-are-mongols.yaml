format: 1
playable: true
viewport: [960, 540]
start:
  - wait: 500
  - click: [0.5, 0.3]
  - wait: 700
playing: P0 === 0
controls:
  up: [ArrowUp, q]
  down: [ArrowDown, a]
  collect: [aim]
score:
  - r0 ?? 0
over: P0 === 2
notes: The gun fires by itself. Power-ups, one of which gives points, are collected by a click on them. Score and end were confirmed by setting its variables.
