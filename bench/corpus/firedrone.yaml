format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 8500
playing: '!!game.state.entities.drone'
controls:
  left: [ArrowLeft, drag]
  right: [ArrowRight, drag]
  up: [ArrowUp, drag]
  down: [ArrowDown, drag]
score:
  - game.state.entities.drone?.state.inventory ?? 100
over: null
notes: Two title screens pass by themselves in 8 s. The score is the inventory, which starts at 100; three optional buttons spend it.
