format: 1
definition: b12aea6b1b5a7998
seeds: 1-32
staggered: false
blind_player: jump_right all the time
blind:
  mean: 942.03125
  ci95: [625.8443765301545, 1258.2181234698455]
  lost: 31
policies:
  7b69e5aafc17af398bcd9f35fe9e637e3309d43b04b20a72a218b1ddd26eeb1e:
    mean: 4495.90625
    ci95: [4483.036081578124, 4508.776418421876]
    lost: 0
  1a5df306eb4bd04e2b7d58d69921557ceb04a2455be06810576b7cf27a5af930:
    mean: 4426.78125
    ci95: [4415.1503638515605, 4438.4121361484395]
    lost: 0
files:
  http://ibgamer.localhost/draw.js: b5715f96fa247fc4d6c1ad50be18076883c78a30783b1073318badd69f11b72d
  http://ibgamer.localhost/fox.js: 42dbce8b55ee4475de8fe7cb5b1f2bca5e96af9967ff7841aabe404a45895d8c
  http://ibgamer.localhost/game.js: 644afcc60d3d2fc7c26fbae5cee145272c411ce56acdb4ae8bea0f7d8c7fc355
  http://ibgamer.localhost/index.html: 95e3f8df2d5693bf0fd4e7c0cdc542be3fd6a2656d2f10e383fd183b207e44c0
  http://ibgamer.localhost/level.js: 238893526c3f9a198747b507fb58b8081adcab0ff3c6597104f111c16d9996a0
  http://ibgamer.localhost/main.js: 19425f3665cb040edf820a6905237ed7c3cd3de0c9d92a3f658378e4f4216669
  http://ibgamer.localhost/scenery.png: 87c5e8476d05d195b26850c90c2b1aa7d22631eba2933e1386d7e492a2242157
  http://ibgamer.localhost/sprites.png: cfabe024df8975d4f95db0424f6ca3cba2ae9deea11e948d7f0e4c10946c61db
