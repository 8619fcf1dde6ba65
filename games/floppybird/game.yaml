format: 1
name: Floppy Bird
url: https://nebez.github.io/floppybird/
goal: >-
  Fly the bird through the gaps between the pipes, which come from the right at a steady pace. Each pair of pipes passed
  scores 1. The bird falls ever faster, and each flap sends it upwards at the same speed, whatever it was doing.
  Touching a pipe or the ground ends the game. The ceiling only stops the bird.
credits: >-
  Nebez Briefkani (github.com/nebez/floppybird), code under the Apache 2.0 licence. After Flappy Bird by Dong Nguyen,
  whose art it uses.
viewport: [480, 560]
perception: dom
start:
  - until: currentstate === states.SplashScreen
  - press: Space
actions:
  wait: {}
  flap: { press: [Space] }
score: score
over: currentstate === states.ScoreScreen
tick: 33
seconds: 60
