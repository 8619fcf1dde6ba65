format: 1
definition: 39b71329f7a3171d
seeds: 1-32
staggered: false
blind_player: idle
blind:
  mean: 428.125
  ci95: [382.0359271675968, 474.2140728324032]
  lost: 32
policies:
  34eb4ae973a11ad36d15199e71c09375b13e438b4905c785e04f31f5a8f2892a:
    mean: 5455.78125
    ci95: [5266.338241000049, 5645.224258999951]
    lost: 0
  48275e67bf7ed2d27ada873522cd25b9dfda217cb7f56992233e7b8a9648f492:
    mean: 2618.90625
    ci95: [2494.7235623937677, 2743.0889376062323]
    lost: 0
  1078478af69d26e32f8716120526c85288f305b698b5a1db16199596bc7c0f8c:
    mean: 5408.125
    ci95: [5210.124721650636, 5606.125278349364]
    lost: 0
files:
  https://jakesgordon.com/games/breakout/: 82630dc254c3501debfa11d32bc87c620e087896be4c6f0d8fb69bacd70763dc
  https://jakesgordon.com/games/breakout/breakout.css: 23a486f5f4ed7563af5eb03ff0bd65b309c1811bd66361be420393d84d10b4a7
  https://jakesgordon.com/games/breakout/breakout.js: 5904bd60acca73c6addcd2e80489c337d2f9e35246be1a6ab86ef92e412c1b8c
  https://jakesgordon.com/games/breakout/game.js: 87e7219f32df8348ab26ce7d6bd86313daa2be29cf26a3639f848345bfde0350
  https://jakesgordon.com/games/breakout/images/down.png: 01b3273b7e05565e67616dc872a1bfd52c8ef7a7b8166eaf4a9cd69674f39a18
  https://jakesgordon.com/games/breakout/images/paving.jpg: ddd48acc2d1082db9dbd78565936a3682d432b16c9b7194e2f56def0e99438b2
  https://jakesgordon.com/games/breakout/images/up.png: d8e9dc51c0cd837a311ebafce3e71363689a264d1e4b565968975dd2ef3ad81b
  https://jakesgordon.com/games/breakout/levels.js: 9a12e4fa1d1fa507a8b1bfa3c80643c711fe4f163dd0ff837df319bbe5de99e5
  https://jakesgordon.com/games/breakout/sound/soundmanager2-nodebug-jsmin.js: 044cd215adfe062ec3440d7ab60338ac7d8f1d0cb8d4a9c65fbdb86fcb80a3ef
