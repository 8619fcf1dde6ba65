format: 1
definition: 34aa02ab85c76268
seeds: 1-32
staggered: false
blind_player: gas all the time
blind:
  mean: 752.625
  ci95: [724.4677223980419, 780.7822776019581]
  lost: 0
policies:
  e238aca68647fa18b51804fa8d3495121fea992c676ac5419f5a7fa8dee25959:
    mean: 3426.6875
    ci95: [3416.175514869799, 3437.199485130201]
    lost: 0
  e4140cf62cc89da6bb22b9c7f36259307383a7b4c92d811256fdc35d2d30241a:
    mean: 3073.625
    ci95: [3026.8408985823503, 3120.4091014176497]
    lost: 0
  291ce23e015d5fc58577d5ded0a1ab86e752c25558fe0a15c52d55247390456a:
    mean: 3366.84375
    ci95: [3339.2984254985613, 3394.3890745014387]
    lost: 0
files:
  https://jakesgordon.com/games/racer/: a70be3caa7eb4fece5ea5ac8c9f6b873ceaba788e142fb909a2c47b8e9db2535
  https://jakesgordon.com/games/racer/common.css: 4c386c1de0ab8bd948ea7de4cf655aafc04f43b53933a742b81d994bd9f9af93
  https://jakesgordon.com/games/racer/common.js: d1ca4eb5609a8ff7370fd7c3411083834ef6521b8182dcbc93fb7307f6e0c50d
  https://jakesgordon.com/games/racer/images/background.png: 8bed55aa1190cadb06de1e11abd6133803dd51f8af6a35885967179530add998
  https://jakesgordon.com/games/racer/images/mute.png: b1c606b4a09b454f545e2b69af303665d470d98f31f270a4c02bd732716a8f77
  https://jakesgordon.com/games/racer/images/sprites.png: 8c68ce1656c969cebfaeed49d799cee32270567f4a0e686d6e2ecce9cd5de216
  https://jakesgordon.com/games/racer/stats.js: c2e5cb63bb6abb0cb57071bb0ef76177bf73e309cfa63e1efa2355a34bcd2bb4
