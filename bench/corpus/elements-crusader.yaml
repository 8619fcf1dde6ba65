format: 1
playable: true
viewport: [800, 600]
start:
  - until: end === 0
playing: end === 0
controls:
  left: [ArrowLeft]
  right: [ArrowRight]
  fire: [Space, click]
score: [score]
over: end > 0
notes: Titles roll for 10 s, cannot be skipped, and lead to play by themselves.
