format: 1
name: Chrome Dino
url: https://wayou.github.io/t-rex-runner/
goal: >-
  Run as far as you can: jump the cacti, and jump over or duck under the pterodactyls. Hold jump to go higher, and
  duck in the air to drop fast. The run speeds up.
credits: The Chromium Authors, extracted by wayou (github.com/wayou/t-rex-runner), BSD 3-Clause licence.
viewport: [800, 400]
perception: canvas2d
start:
  - press: Space
  - until: Runner.instance_.activated && !Runner.instance_.playingIntro
actions:
  wait: {}
  jump: { hold: [Space] }
  duck: { hold: [ArrowDown] }
score: Runner.instance_.distanceMeter.getActualDistance(Math.ceil(Runner.instance_.distanceRan))
over: Runner.instance_.crashed
tick: 33
seconds: 90
