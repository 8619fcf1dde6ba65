format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 800
  - click: [0.5, 0.72]
  - wait: 4200
playing: '!!document.querySelector("game-view")'
controls:
  push: [drag]
score:
  - 'document.querySelector("game-view")?.playerTwoScore ?? {one: 0, two: 100}[document.querySelector("winner-view")?.playerId] ?? 50'
  - 'document.querySelector("game-view")?.playerOneScore ?? {one: 100, two: 0}[document.querySelector("winner-view")?.playerId] ?? 50'
over: '!!document.querySelector("winner-view")'
notes: Two players drag up and down against each other, with no computer opponent, so the score of either side counts. Each starts at 50 and wins at 100. Under ibgamer its title can be blank, since transitions in a shadow root are not on game time; the button works all the same.
