name: rain
url: index.html
perception: canvas2d
actions:
  wait: {}
  left:
    hold:
      - ArrowLeft
  right:
    hold:
      - ArrowRight
score: game.score
seconds: 5
over: game.over
