format: 1
playable: true
viewport: [800, 800]
start:
  - wait: 300
playing: '!!game && !(document.querySelector(".game-end").style.display === "inline")'
controls:
  build: [click, aim]
score:
  - Number(document.querySelector(".game-score").textContent)
over: document.querySelector(".game-end").style.display === "inline"
notes: It has no menu. The button must be held, anywhere on the playfield, for as long as the bridge should grow. The buildings have no height in a window under 566 pixels high.
