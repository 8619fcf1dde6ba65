format: 1
playable: true
viewport: [480, 270]
start:
  - until: Oi
  - press: Enter
  - wait: 100
  - press: Enter
  - until: Gi.vs === 1 && !Xi
playing: Gi.vs > 0 && !Gi.os
controls:
  left: [ArrowLeft, a]
  right: [ArrowRight, d]
  up: [ArrowUp, w]
  down: [ArrowDown, s]
  vacuum: [Space]
score:
  - Li.R
over: Gi.os > 0
notes: 'A death only repeats the floor, so it ends only when floor 13 is won, which was not reached. Its dialogue does not stop play. The score rose in play, but was not compared with a screenshot: painted, the start passed the time limit on a busy machine.'
