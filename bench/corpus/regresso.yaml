format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - click: [0.5, 0.96]
  - wait: 6500
playing: document.querySelector("#intro").classList.contains("closed") && !(P < 1) && !(document.querySelector("#score-board").style.visibility === "visible")
controls:
  choose: [aim]
score:
  - parseInt(document.querySelector("#score-board .content p:last-child")?.textContent ?? 0)
  - P ?? 15
over: P < 1 || document.querySelector("#score-board").style.visibility === "visible"
notes: The shipwreck after Start ends by itself and counts as play. Points are given only after sailing home, which was not reached, so the people alive also count.
