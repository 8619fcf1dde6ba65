format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 700
playing: playerHP > 0
controls:
  pick: [aim]
score:
  - stageNumber
over: playerHP <= 0
notes: 'It has no menu and no points: the stage, from 1, is its measure. It starts again by itself 3 s after a loss. No stage was won in the check.'
