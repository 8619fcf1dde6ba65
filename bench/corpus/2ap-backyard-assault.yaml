format: 1
playable: true
viewport: [1280, 800]
start:
  - wait: 100
playing: document.getElementById("main").style.display === "block"
controls:
  order: [aim]
score: []
over: ibgamer.variable("w", "x", "T").terrain.victor >= 0
notes: Turn-based, and on the board from load. A turn is ended by a button below the board. The end is from the source.
