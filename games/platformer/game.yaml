format: 1
name: Fernhill Fox
url: index.html
goal: >-
  Run right to the flag, with one life: jump the pits and the thistles, and land on the beetles or keep clear of them.
  Hold jump to go higher and further; held on, it jumps again on landing. Distance, coins and stomps all score, and
  the flag is worth more the sooner you reach it.
credits: Code and art made for ibgamer, under its MIT licence.
viewport: [640, 384]
perception: canvas2d
start:
  - press: Space
actions:
  wait: {}
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  jump: { hold: [Space] }
  jump_right: { hold: [ArrowRight, Space] }
  jump_left: { hold: [ArrowLeft, Space] }
score: game.score
over: game.over
won: game.won
tick: 33
seconds: 90
