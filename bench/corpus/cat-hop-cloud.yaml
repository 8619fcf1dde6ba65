format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 200
playing: '!l.o && !l.w'
controls:
  jump: ['1', '2', '3', '4', '5', '6', '7', '8', '9']
score:
  - l.e
over: '!!(l.o || l.w)'
notes: It has no menu. Each digit jumps that many clouds, and any one can finish the game. The score is the luck that is left, which falls from 100.
