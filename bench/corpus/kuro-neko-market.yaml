format: 1
playable: true
viewport: [720, 480]
start:
  - wait: 200
  - click: [0.84, 0.2]
  - wait: 2400
playing: g.get(it).yt && !g.get(it).xt
controls:
  paw: [aim]
score: [g.get(it).Ct()]
over: g.get(it).xt
notes: A level lasts 120 s. Random play neither scored nor was played to the end, so both are from the source.
