format: 1
name: Pacman Canvas
url: https://pacman.platzh1rsch.ch/
goal: |
  Steer the yellow Pac-Man through a maze of 18 by 13 cells, and eat the white pills. A pill scores 10 and a large one
  50. A large one also turns the ghosts blue for 8 s, and they blink just before it wears off. Eating a blue ghost
  scores 100, and its eyes go home harmlessly to the house in the middle, where it revives. Any other ghost costs one
  of three lives, and everyone returns to the start. Eating all the small pills brings the next of ten levels, in the
  same maze. Two ghosts roam at first, and the others join from levels 3 and 4. From level 2 they take turns at
  roaming (blue walls) and hunting (red walls). Ghosts turn back only when that changes.

  Pac-Man starts at rest at the left end of the middle row, which is a tunnel to the other side. He covers a cell in
  200 ms, and the ghosts in 500 ms. He keeps going until a wall stops him. A direction is remembered until another is
  given, and taken at the first cell's centre where that way is open. He cannot enter the ghosts' house.

  The picture is the maze alone, at 5 by 5 pixels a cell. The floor is transparent.
credits: Platzh1rsch (github.com/platzhersh/pacman-canvas), CC0 1.0.
viewport: [600, 560]
perception: pixels
# An odd number of samples a cell puts one on each pill. With three, a large pill would look like a small one.
resolution: [90, 65]
start:
  - until: document.querySelector(".lives img")
  - press: Space
waiting: >-
  document.getElementById("title").textContent.startsWith("Level") &&
  document.getElementById("canvas-overlay-container").style.display !== "none"
resume:
  - press: Space
  - until: document.getElementById("canvas-overlay-container").style.display === "none"
actions:
  wait: {}
  up: { press: [ArrowUp] }
  down: { press: [ArrowDown] }
  left: { press: [ArrowLeft] }
  right: { press: [ArrowRight] }
score: Number(document.querySelector(".score").textContent.replace("Score:", ""))
over: document.getElementById("title").textContent === "Game over"
tick: 100
seconds: 180
