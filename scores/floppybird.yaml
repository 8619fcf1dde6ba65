format: 1
definition: 4f74bdc6b4bbd5e2
seeds: 1-32
staggered: false
blind_player: flap all the time
blind:
  mean: 0.0
  ci95: [0.0, 0.0]
  lost: 32
policies:
  b625d23270a2a6a10beeb8a12637802aa08076c685a4687b561579fb5ab7e357:
    mean: 38.0
    ci95: [38.0, 38.0]
    lost: 0
  6d105646e43778d152d5c4bc7cbbb880d8982b5f23bf8c8ee84d7c56e1de876c:
    mean: 28.53125
    ci95: [23.85815164575955, 33.20434835424045]
    lost: 14
files:
  https://nebez.github.io/floppybird/: 1d37da98956a619cb0e88b92403f879c2cd9b224f1aa2a0af39b58bfa814ee0c
  https://nebez.github.io/floppybird/assets/bird.png: 0da3727ce34562fb437d0381f75fb25956fabbe51bf56c08483f24b8bad93496
  https://nebez.github.io/floppybird/assets/ceiling.png: c3bdaeb271c2bdc489af4dc291caea560f4cc9c2387791fd34231e4c44c8f18d
  https://nebez.github.io/floppybird/assets/font_big_0.png: 0d4875d96d46288862228d4fa823d0269343f55ad6064d10a64c27d92309d9ed
  https://nebez.github.io/floppybird/assets/font_big_1.png: 32970049149155c55627423ca48d0defbd3f9a722c802f9a8596acdf0f3c6b89
  https://nebez.github.io/floppybird/assets/font_big_2.png: d33df66075ec7e0bc7f013a20fa4b360ce99d8cb365185a067d3eea31f64e898
  https://nebez.github.io/floppybird/assets/font_big_3.png: 159cbc5e32e6ae0337574295ca398fa180a1b36a872d504d4f2b3bf545391e16
  https://nebez.github.io/floppybird/assets/font_big_4.png: cf7808a03fea516090f4d84d08a26ba2a7737da1fede9fbea19c439af6b10ecb
  https://nebez.github.io/floppybird/assets/font_big_5.png: 046a1f59f9e7ff6af60b60789290ebcbe6c6f44f46e8f9bd835820c37707a188
  https://nebez.github.io/floppybird/assets/font_big_6.png: e5382192b2f3135072e0add3077d5c9bbf1b1b3284bd9202bad76ae5bec2b5ee
  https://nebez.github.io/floppybird/assets/font_big_7.png: 032eda475534efa447637c00dc5101e28acca1b118f3c4ac2991b79feafa4b6b
  https://nebez.github.io/floppybird/assets/font_big_8.png: fd51912f57ca39098eeef29960c658f8ca4000a4aad6ff2668fcb6b650b29ae4
  https://nebez.github.io/floppybird/assets/font_big_9.png: f9f80417593cfb1a90685d77a9a352a72d76fc24305596901442748ae504f4e1
  https://nebez.github.io/floppybird/assets/land.png: efd25cffe1a01197fe5986368f86aa175f57a30a5b63910218f0ee0792ccfea9
  https://nebez.github.io/floppybird/assets/pipe-down.png: 6f20527f39b4d9222082857c886f68b3a4d8902bd37ebd1c02777e1ddb8e8c74
  https://nebez.github.io/floppybird/assets/pipe-up.png: 3cf91a23d4dc23493345babe9dfb7dc9e9dd31780566c0964423ac019614e38a
  https://nebez.github.io/floppybird/assets/pipe.png: f82ff6cef1ad20a453b9d74144d043ab57e5bc28907e2f2db8a052ffac73e974
  https://nebez.github.io/floppybird/assets/replay.png: d82820e847ccc6e92d86c0465ad03c62bb412a3fed22bf39098d363fe799b590
  https://nebez.github.io/floppybird/assets/sky.png: c0d3f027ae97a9159d31b55605243ada63ef1702d2e05a377ec8805d38d14f05
  https://nebez.github.io/floppybird/assets/sounds/sfx_die.ogg: 7820c7edfa811a9f83372603b5c6934054e3e86e29fdc3909955d4ef8c0f7680
  https://nebez.github.io/floppybird/assets/sounds/sfx_hit.ogg: fe72b3d19a1d4fa4d56419d7b52344651c02b915d2d2f167edc1184978a88381
  https://nebez.github.io/floppybird/assets/sounds/sfx_point.ogg: 72f0629053abc19b619794a8f7f69712c8f1d41def80dad2984bfa9ff1278430
  https://nebez.github.io/floppybird/assets/sounds/sfx_swooshing.ogg: 7b45a18945358a18f02c04e4e09440cce4f707e89b73d5f1e8e88bc600eddce7
  https://nebez.github.io/floppybird/assets/sounds/sfx_wing.ogg: b24398c3c87092f2ece69c88344e5555f91540e86db606f695e90d75db3ded9a
  https://nebez.github.io/floppybird/assets/splash.png: d86072dc3f0ae35d26bac9634a3a3ef7d9ee44792b72b748f436dca40c6e429c
  https://nebez.github.io/floppybird/css/main.css: 6339810c9121dca8d5300b3027b1ff2e20d2ef0c1c6a6a24a8b4d4fb5c2ea461
  https://nebez.github.io/floppybird/css/reset.css: 34ba2fa6bc860a5da24add172ef3247f7cf85d16940e20b01d07249d8e4de221
  https://nebez.github.io/floppybird/js/buzz.min.js: 1c9635777ecd259f968d71cf02b8d677399428a540c930f7968ad9e794bffde3
  https://nebez.github.io/floppybird/js/jquery.min.js: 0ba081f546084bd5097aa8a73c75931d5aa1fc4d6e846e53c21f98e6a1509988
  https://nebez.github.io/floppybird/js/jquery.transit.min.js: 584aa695461f177cf311034f7e02cf280c16c36a7a299d58e22ef9c23a98867d
  https://nebez.github.io/floppybird/js/main.js: 723d30e56a77f898835968f8693d477a4897780fab5dc01e6caa7112f23359e1
