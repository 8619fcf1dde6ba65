format: 1
name: Dusk Dino
url: index.html
goal: >-
  Run as far as you can: jump the cacti, and jump over or duck under the birds. Hold jump to go higher, and duck in
  the air to drop fast. The run keeps getting faster and more crowded.
credits: Code and art made for ibgamer, under its MIT licence.
viewport: [800, 300]
perception: canvas2d
start:
  - press: Space
actions:
  wait: {}
  jump: { hold: [Space] }
  duck: { hold: [ArrowDown] }
score: game.score
over: game.over
tick: 33
seconds: 120
