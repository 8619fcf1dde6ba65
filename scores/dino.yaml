format: 1
definition: 4d5244fc19350c25
seeds: 1-32
staggered: false
blind_player: jump all the time
blind:
  mean: 29.375
  ci95: [22.127254372980197, 36.6227456270198]
  lost: 32
policies:
  ce2c526259807d154c3650bc05a130a350f4f4519a90720778ea6e6bf68e18b6:
    mean: 1740.03125
    ci95: [1688.861622167062, 1791.200877832938]
    lost: 32
  f50d94b75c912a9572134e4b9112dea40806d7d2ffd5581365d1a01210fcd4ff:
    mean: 612.21875
    ci95: [577.665170258219, 646.772329741781]
    lost: 32
files:
  http://ibgamer.localhost/draw.js: b5024afc707c1d873dca1b4517f38646a4444891bb734647c6221459acfe4585
  http://ibgamer.localhost/game.js: 4802e8ed8d5eca871cb4ee2bf218804c91d5ee2d774bc7552e73f0276e07a964
  http://ibgamer.localhost/index.html: bf234fd9cf52c0343af914681db18b1f9c7ec3e47118dddd3423d4208a15e5fe
  http://ibgamer.localhost/main.js: c3f73cc54a1493e92c5c583736c24a15389e5857df714e591c7bda3636cc6399
  http://ibgamer.localhost/scenery.png: fc9c12581e92e173fed5ae323687a2bbbe05fed63a6efd977bdd57bf47144b8d
  http://ibgamer.localhost/sprites.png: b30c8a16a69fd95b33680056624f3a24d16c0748d10d0c2c479eb0e48a52503a
