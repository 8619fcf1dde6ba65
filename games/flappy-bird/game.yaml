format: 1
name: Flappy Finch
url: index.html
goal: >-
  Flap through the gaps between the pipes, for a point each, without touching a pipe or the ground. The gaps narrow,
  the pipes come faster, and later ones drift up and down.
credits: Code and art made for ibgamer, under its MIT licence.
viewport: [384, 512]
perception: canvas2d
start:
  - press: Space
actions:
  wait: {}
  flap: { press: [Space] }
score: game.score
over: game.over
tick: 33
seconds: 120
