format: 1
playable: true
viewport: [800, 600]
start:
  - until: R
  - wait: 100
playing: Boolean(R) && H.curHealth > 0 && !S
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  up: [ArrowUp, w]
  down: [ArrowDown, s]
score: [H.score]
over: H.curHealth <= 0 || S
notes: Play begins on load, under a title that fades. Weapons fire by themselves.
