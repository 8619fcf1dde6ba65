name: Lights
url: http://lights.test/
perception: pixels
resolution: [4, 4]
actions: {wait: {}, tap: {press: [Space]}}
score: score
seconds: 1
