format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 200
playing: location.hash === "#loaded"
controls:
  left: [ArrowLeft]
  right: [ArrowRight]
  up: [ArrowUp]
  down: [ArrowDown]
score: [score]
over: >-
  [enemy, enemy2].some(({ sprite }) => Math.hypot(player.sprite.x - sprite.last_x, player.sprite.y - sprite.last_y) <= 10)
  || !map.getLight(map.getCurrentTile(player.sprite.x, player.sprite.y)).isOn
notes: >-
  The page reloads itself once, and play then begins. A death shows an alert and reloads the page. Under ibgamer the maze
  and the batteries are not drawn, probably since the game needs its images from the cache after that reload.
  Random play did not score.
