format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 100
playing: typeof planetX === "number"
controls:
  steer: [move]
score: [score]
over: >-
  planets.some(({ x, y }) => x > winkieX && x < winkieX + winkieWidth && y > winkieY && y < winkieY + winkieHeight)
notes: Play begins on load. A hit shows an alert and reloads the page.
