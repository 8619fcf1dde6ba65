format: 1
playable: true
viewport: [400, 400]
start: []
playing: chance <= 10
controls:
  hit: [aim]
score: [score]
over: chance > 10
notes: Play begins on load and lasts about 8 s. The score and the end are shown only in an alert.
