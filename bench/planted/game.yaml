name: Planted bugs
url: index.html
goal: Run right over the pits to each level's door.
perception: canvas2d
actions:
  wait: {}
  left: {hold: ArrowLeft}
  right: {hold: ArrowRight}
  jump: {press: ArrowUp}
  fire: {press: Space}
score: game.score
over: game.over
tick: 66
seconds: 60
