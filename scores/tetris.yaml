format: 1
definition: b691f7b749817f96
seeds: 1-32
staggered: false
blind_player: a random action every 800 ms
blind:
  mean: 197.5
  ci95: [185.91634202013142, 209.08365797986858]
  lost: 32
policies:
  abc248bef000df8a405bcf2592e3056fa7121f5dc690c19226e0be245181c3e7:
    mean: 7802.8125
    ci95: [7546.401822699883, 8059.223177300117]
    lost: 0
  a07b04cefe7b0abbb8e999d19dc557eb8233043bca6034a3fe3e7335c510d9ee:
    mean: 6456.25
    ci95: [6294.574047782115, 6617.925952217885]
    lost: 0
  60355a2cbc658606b62aabc8c26f6216101caab2a33598d30f27f6ff345979b3:
    mean: 8455.3125
    ci95: [8077.826980417391, 8832.79801958261]
    lost: 0
files:
  https://jakesgordon.com/games/tetris/: b18ad94ae7c0c3199d1b42507a20a7c30de35b2e5393c8a05b22bf2ee8e9b468
  https://jakesgordon.com/games/tetris/stats.js: a58c25488ff7ac0a9868dffd0b521d4e4dbd0473ef1bccab641e10e74b44f701
  https://jakesgordon.com/games/tetris/texture.jpg: d3b48e9dc8b9cc92433c4425b96a71bdcbcd7811c6fed67d96865b591b648522
