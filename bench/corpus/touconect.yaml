format: 1
playable: true
viewport: [800, 600]
start:
  - until: backgroundMusic
  - wait: 100
  - click: [0.5, 0.495]
  - wait: 100
playing: document.getElementById("gamestart").style.display === "none" && !pause && !gameover
controls:
  connect: [pointer, drag]
score: [score]
over: gameover
notes: >-
  Orbs are joined with the button held, and a button leads to each next level. Energy is lost only while lines cross, so
  the end is from the source. Random play did not score.
