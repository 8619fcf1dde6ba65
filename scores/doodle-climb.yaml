format: 1
definition: bca9152755c42432
seeds: 1-32
staggered: false
blind_player: jump every 200 ms
blind:
  mean: 5.0
  ci95: [3.9271037385589462, 6.072896261441054]
  lost: 0
policies:
  9024d4deb32467868fcd1e54063360a1c8173b1cb219ae8807709a50969d66ea:
    mean: 93.71875
    ci95: [85.98671015663103, 101.45078984336897]
    lost: 0
files:
  https://cdnjs.cloudflare.com/ajax/libs/phaser/2.4.4/phaser.min.js: 02f64ee82f699e671a0b04eb02bb4c0c2689d32b5d2ad1412f7465d87f7b3923
  https://noowxela.github.io/phaser-examples/games/plugins/phaser-debug.min.js: 64a8279c188c9f0bbbac30ff1ca13419e455af460d42dd48528136a71eb03548
  https://noowxela.github.io/phaser-examples/games/plugins/phlog.js: d3d5912199a986d7ffb87103d1877e9762cca7603074f5cf5c14d5ee9592d753
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/: 29ee488c51f780ce6e06d4312092ae4cc4bb0c3eb12988477323c0630432e2ed
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/assets/clouds.png: b20a0605403848ed67ca26396903a1ff2835650565f27141e85d1ae8cb36f01d
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/assets/dude.png: 2b245ac6b613a28305113bdd827ef2b2cff1ef56c76b99a0297212a818fc0ce7
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/assets/ice-platform.png: 6333b1aa26f9e148d654b2e84d77e1d944a7758b51444a2bda80ccf7044ac078
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/assets/platform.png: 2ba0e6ae9398b4d3737ef9e03f8615f565989079c76a03e288a252c92efc385d
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/assets/trees.png: 032fa533e6fdaef94e47c742d3d3799f5062b15032bbc4ec0bb484a896921569
  https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/js/game.js: e51342a1e2bc24f535611527aeb5f4c69999e653a8558dfdb00d7bb7718e4c81
