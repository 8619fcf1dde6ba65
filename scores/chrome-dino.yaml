format: 1
definition: 495893fd972c27ff
seeds: 1-32
staggered: false
blind_player: jump every 200 ms
blind:
  mean: 64.03125
  ci95: [58.67069060239213, 69.39180939760787]
  lost: 32
policies:
  e27c033655c473cf42db1b537658fb225e3c9ae1a7ee6bbb461b8d71a14399a3:
    mean: 1463.0
    ci95: [1463.0, 1463.0]
    lost: 0
  c384af0eebe2f51ebc40393a26b9b327196adf01df5a13344d8ad997c698ae9e:
    mean: 648.875
    ci95: [513.7535800456687, 783.9964199543313]
    lost: 29
files:
  https://wayou.github.io/t-rex-runner/: 5d4e912992e8b7d594996b083ddeafa2b034b8d481367d403b20fb1b0ee4a0d3
  https://wayou.github.io/t-rex-runner/assets/default_100_percent/100-error-offline.png: 0d26708e4a360173db7a6a5e82ec2b5b95631feb886a76b343dbae951ece8565
  https://wayou.github.io/t-rex-runner/assets/default_100_percent/100-offline-sprite.png: e306705c996676db01f4072ed3d6f33d89089a848ab0b2a0ba07a2d866ec309f
  https://wayou.github.io/t-rex-runner/assets/default_200_percent/200-offline-sprite.png: b3011fd16e43cd860b9782c4eafe77c1cc40da2e0f6e2e5ea547d98d6efac879
  https://wayou.github.io/t-rex-runner/index.css: 850e209b45b9624d588ddf56e3496de39a4532dcc6bbb72373ed44aa619e5c85
  https://wayou.github.io/t-rex-runner/index.js: e7a50d337bdbe4299068de034e4564cfe5fd45ca9257ded37b6ada9330cedf0f
