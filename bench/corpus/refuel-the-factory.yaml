format: 1
playable: true
viewport: [800, 600]
start:
  - until: stars.length > 0
  - wait: 100
playing: stars.length > 0
controls:
  left: [ArrowLeft]
  right: [ArrowRight]
  up: [ArrowUp]
  down: [ArrowDown]
score: [score]
over: ibgamer.variable("a", "e", "i", "o").isStopped
notes: Play begins on load. A hit, or 20 points, shows an alert and reloads the page. Random play did not score.
