format: 1
definition: 8f7b8dda462060f6
seeds: 1-32
staggered: false
blind_player: a random action every 50 ms
blind:
  mean: 0.0625
  ci95: [-0.02616891064248926, 0.15116891064248927]
  lost: 32
policies:
  8db6e9e0e8caf5e77f185071d6cb825f4e3f2877e0155324448c457793a9feb6:
    mean: 37.46875
    ci95: [36.453178034315705, 38.484321965684295]
    lost: 0
  05d3a5bec1031b4c892a2d18387b291e7c393ca810bb4bf8f05ef78626aacbe6:
    mean: 36.5625
    ci95: [35.62887629945621, 37.49612370054379]
    lost: 0
files:
  https://cdnjs.cloudflare.com/ajax/libs/phaser/2.4.4/phaser.min.js: 02f64ee82f699e671a0b04eb02bb4c0c2689d32b5d2ad1412f7465d87f7b3923
  https://noowxela.github.io/phaser-examples/games/plugins/phaser-debug.min.js: 64a8279c188c9f0bbbac30ff1ca13419e455af460d42dd48528136a71eb03548
  https://noowxela.github.io/phaser-examples/games/plugins/phlog.js: d3d5912199a986d7ffb87103d1877e9762cca7603074f5cf5c14d5ee9592d753
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/: 7a64337f26ec54e16057a7e3276741e8a84760464cfc9491100c2dd3a65efdc9
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/bg.png: 5af91ed93b19af62c19b3ae489941e93843cf2fbe8e989c41ca0d974ef932254
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/coin.png: 2f571ba9926cbdf51a2f1615540e297b21b788072f8de30736e75b3c444e8d55
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/loading.png: 1935a2820b594b185edb7e1f436cd00925d723ff41661585fdb99a5e0ce145e2
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/loading2.png: 4f1ad00ac790d70a24a9861e9db38a71d0aa59f49b16dd02e0207aa1c89b572a
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/player.png: 7271026c8dd8524446758783ae06dc87e17a2babef4e9106a650b8a6ba7e9db6
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/images/sound.png: 5357ea77cc4d43ae6d6ae1e87ed6eef531496eb40289358d9b50acfd0864df3c
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/js/game.js: 3cc0b11bc82184867aa3ab11013ca5fbb7bd605de21e437ee8c4f0c18398004d
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/sounds/coin.wav: 0bbb2d64656528e41f4c07bef39370050fc037804b6a4adee28d39c5aaf00fdf
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/sounds/death.wav: 4bf041506abab3d8bbfe77f5dce760fe195cc1a6aca6eabaf9efc2a3700a5c7c
  https://noowxela.github.io/phaser-examples/games/ready/crazy-snake/sounds/music.wav: feb0bd349a1ee0b09f0af093f98505307c2e9b7b06a438f8913c21141f3bb7a2
