format: 1
playable: true
viewport: [1100, 650]
start:
  - wait: 300
  - click: [0.39, 0.59]
  - wait: 200
playing: document.querySelector(".start").style.display === "none" && !(document.querySelector(".timer").style.display === "none")
controls:
  hit: [aim]
score:
  - score
over: document.querySelector(".timer").style.display === "none"
notes: It ends after 60 s.
