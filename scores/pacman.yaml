format: 1
definition: 407b034aca010a73
seeds: 1-32
staggered: false
blind_player: a random action every 67 ms
blind:
  mean: 148.125
  ci95: [116.55504896934355, 179.69495103065645]
  lost: 32
policies:
  de1a48a5318e24cda31d90c2f195bd3842099284f3a22b330edf22f7d6e1a11b:
    mean: 5551.5625
    ci95: [4885.21068099222, 6217.91431900778]
    lost: 21
  b35068b75b2e5eb314676a7e4b40024fe66594c4f8da97340349f72f91b7d514:
    mean: 3194.0625
    ci95: [2669.869290895152, 3718.255709104848]
    lost: 27
  fd7f1394be9e0b6fa3d87be51c94eb3fd287290783746540025c80de47667a00:
    mean: 2668.75
    ci95: [2211.7835475248667, 3125.7164524751333]
    lost: 26
files:
  http://ibgamer.localhost/draw.js: 8edc0a4b2f2481ec1203b303b1c05b32c920de3f0b85d78e87ee252595758bb4
  http://ibgamer.localhost/game.js: 65fcc9a487cc706d5826b3a987be8b7db86e996b7c8997322c543e5293ef64d7
  http://ibgamer.localhost/index.html: ff402f6b528bbeb6752460667edfaf941f7a8515ea51becd4e38b82bbfbddcd2
  http://ibgamer.localhost/main.js: 0f034dff9685499a42f79a1f9082003caf3f883c4ef702f547f0fe73b08be5aa
  http://ibgamer.localhost/maze.js: 33811055a79d1fda2cb0c6f98fdf20ec9134e871b8371bd5b1d000839600fde0
  http://ibgamer.localhost/sprites.png: 4c1aaf511a0ab3259ec5a02e8cae639a3d3d3b578838a48bee4916e011407aec
