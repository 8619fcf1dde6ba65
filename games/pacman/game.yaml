format: 1
name: Maze Muncher
url: index.html
goal: >-
  Eat the pellets and keep away from the four ghosts: you have one life, and they keep getting faster. After a power
  pill you can eat them for a few seconds, each worth double the last, and clearing the maze starts the next level.
credits: Code, maze and art made for ibgamer, under its MIT licence.
viewport: [336, 400]
perception: pixels
resolution: [84, 100]
start:
  - press: Space
actions:
  wait: {}
  left: { press: [ArrowLeft] }
  right: { press: [ArrowRight] }
  up: { press: [ArrowUp] }
  down: { press: [ArrowDown] }
score: game.score
over: game.over
tick: 67
seconds: 90
