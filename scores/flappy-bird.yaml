format: 1
definition: 21cc1a2e154fc77b
seeds: 1-32
staggered: false
blind_player: flap every 500 ms
blind:
  mean: 0.4375
  ci95: [0.1488149422398643, 0.7261850577601356]
  lost: 32
policies:
  559f15a89eb18b25c13f0f228366d7f19b238c2f7a6e36af123bc13fc366a322:
    mean: 86.5625
    ci95: [79.5912587423993, 93.5337412576007]
    lost: 29
  4d679ae171e88fb5632a539534e45d9cf29e41805ddc18ba3684cbe56f605612:
    mean: 19.90625
    ci95: [18.779596428971985, 21.032903571028015]
    lost: 32
files:
  http://ibgamer.localhost/draw.js: 29024a818207c16e8936f1624b8a5b783b36d94d28e1dc9fb33a3fe3cbf60658
  http://ibgamer.localhost/game.js: b405ad62b10a8ef6e452f42b509eaaa8d89f48a56d771e48f0018f3d86a6ed35
  http://ibgamer.localhost/index.html: 5b6136fa055e21eed3c86ca04f9ce2eaf642928c4c97e69ddb63022d809037fd
  http://ibgamer.localhost/main.js: 00a3bf0386966b82cd7e0d598a89897ac34fc200751483dc5169b5389d1b7be5
  http://ibgamer.localhost/scenery.png: e9969080aaa4b4ce1bf3dfec8483bd28b1da77bfa7cc0bc4da65ecf2ba875010
  http://ibgamer.localhost/sprites.png: d13fab9b74743211a438fcedf1d16458a8b2ee3e3aaeb29c65b26d100819e8ca
