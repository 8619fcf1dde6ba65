format: 1
definition: e66510a17f5a5f2d
seeds: 1-32
staggered: false
blind_player: jump_right every 333 ms
blind:
  mean: 8.25
  ci95: [5.900915271536209, 10.59908472846379]
  lost: 32
policies:
  78ec3fc93082dbd62db9dd605d35710f0bf2000e2e88083b58797f717fa84b7a:
    mean: 117.84375
    ci95: [108.25783148142135, 127.42966851857865]
    lost: 2
  b28d660859bf68368d1e530a2971879b62f06ee9aaeca79e0fdd896c1dcc99d4:
    mean: 10.25
    ci95: [7.454279886981913, 13.045720113018087]
    lost: 15
  d1bae8577ad3ad13df49f71f8d9dd8a8e802a276552003dc1d409cfcdbc0a6dc:
    mean: 116.34375
    ci95: [107.50451504246524, 125.18298495753476]
    lost: 1
files:
  https://cdnjs.cloudflare.com/ajax/libs/phaser/2.1.1/phaser.min.js: a15f662c81ffe5894082eeb3c8b117a12ce5fe0ecfc386c8f2b5eb672b28d11b
  https://noowxela.github.io/phaser-examples/games/plugins/ScreenShake.min.js: 59e1040ce6c5e7addbb5dff763448bb29838136d81b0e77ab656d4c53f2f2687
  https://noowxela.github.io/phaser-examples/games/plugins/phaser-debug.min.js: 64a8279c188c9f0bbbac30ff1ca13419e455af460d42dd48528136a71eb03548
  https://noowxela.github.io/phaser-examples/games/plugins/phlog.js: d3d5912199a986d7ffb87103d1877e9762cca7603074f5cf5c14d5ee9592d753
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/: ced3d198b475b6f4958a1afa0a0748a0297ab80965a1806608ad8bff663cbcff
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/fonts/ARCADECLASSIC.TTF: af1addeae051a313bcc1964cec895e112a7a06c941ac8f7694e4b278442c048c
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/images/game-sprites.json: a60d65ef1441b38bed5a0f8ecc39c72262153b11e8e22015c26a2da6a608e96b
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/images/game-spritesheet.png: 6c685e480588bbce7722a8008570209317884090c7b962dd3e150f6a7acf5025
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/images/map.json: 1d504cdc79d856c56230ac17bec5a4a02033e0403753b991fada74095b494f45
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/images/progressBar.png: 88818d66b4aae7d03825bebe03cd6535e82075150e8600e16c0f0f3020ec7b9d
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/images/tileset.png: 1feff48a955dc3f7b6451d713c7b61a19647634ab4e34b02f5527cbfe6e68600
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/sounds/coin.ogg: 9295411b4f92c4d977687353bdcc8b84f4a62e00f1590501eefcbf1958204698
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/sounds/dead.ogg: 5de3c8eb78d9b0df7973c332279aad3a63e97b96c38a96f4a826260900c0cbcf
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/sounds/intro.ogg: 8db022e4c10e354a570e2a98b64fcc238e7310d08eca411ef71ea98664e8326a
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/sounds/jump.ogg: 4d021c2037aa72ed24a999d7b4bbbd2466f0d1c8a32f7fadcc430411d3146166
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/assets/sounds/kill_the_enemy.ogg: 4c53a0f4d750b41013d9a4dddbb413a139b1d8195eb6eec563504c4f6c5ef0a6
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/boot.js: 7123e283572e4168aa557fc094a33b78aba8dd5320f4d6dc0e772915ed7a4e06
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/game.js: 82af1993e3c3afc8c2222fd4188cb8c2b2f1deaf3940e3f17688a83eb9ec8102
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/gameOver.js: 94807c5b5f1ce133329267980edc0725acc88b742731d7001bb452831f067892
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/levelsManager.js: 09bbba1df44b67da0a678f0c2fa29f5726d36aba4134d42d1fbef4fa75ecb53a
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/load.js: 411ccda9f59ef30ddd9e9d5a3b908cdc943d99b0f4e08afc75bc2fc771f2895e
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/main.js: 825864e3df8b7129816ea9f852baefd47bb545f6755efa8ff76c0b3ff030f82d
  https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/js/menu.js: 8c54f1a88a1db6f1349dca9f2a6f6057904160fb02214171341b99fb384aeb7b
