format: 1
definition: f11df437e8792239
seeds: 1-32
staggered: false
blind_player: a random action every 800 ms
blind:
  mean: 0.0
  ci95: [0.0, 0.0]
  lost: 32
policies:
  c2bcb320ca29727da83ffd426615caeffe0ff6c1f98718ae2692ccf113e5f542:
    mean: 55.34375
    ci95: [48.093771887572615, 62.593728112427385]
    lost: 10
  806db59d89fa50f2658937bbe2bc2dcab5205986df33d223d3997d45a01ae155:
    mean: 43.15625
    ci95: [34.64989397701597, 51.66260602298403]
    lost: 19
files:
  https://cdnjs.cloudflare.com/ajax/libs/phaser/2.6.2/phaser.min.js: 68f5e6a94976723038513ae7094a85cd56a617f641e8cbc42dc50af8c27b1978
  https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/: 47c42047031c58f8df82ae2b177de322efb852e3c76e57d5ae042ae2a454eee4
  https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/assets/ball.png: 6d674c422d0b70e663c07cb0c148b3a94dae994c0ded1452bf375bacf8b872ff
  https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/assets/bar.png: 5986bf20fc226f071524a3b6278d0375b60b12cf3d371bacfe08ce2275b6e3a5
  https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/assets/ring.png: b0aa6773617b4f8e695accd830fc56931e8de7e5d5a39359ef132453907be61b
  https://noowxela.github.io/phaser-examples/games/ready/pop-the-lock/js/game.js: 5b77d77e5646a7b1a52bb6a89794ebaeac212001aa53927669b7280bd60111ae
