format: 1
tick: 17.0
params:
  reach_deg: {value: 9.5, min: 2.0, max: 10.0}
  seam_margin_deg: {value: 1.5, min: 0.0, max: 3.0}
rules:
  - when: taps_pending == 0 and miss_deg < reach_deg and seam_deg > seam_margin_deg
    do: tap
    why: Tap as soon as the ball is in reach, which also shortens the way back. A second tap would end the game, and so may one on the seam, where the bar can count as being on either side.
record:
  parent: 1
  author: model, through brief and submit
  why: Never tap on the seam, tap earlier, and count the frames of lag as the game does.
  created: 2026-12-26
  scored:
    mean: 59.90625
    seeds: 3824484710-3824484741
    seconds: 60.0
    lag: '0'
    game_files: 6beb4d8370217c95
    browser: Chrome/156.0.8078.159
    against: 46.53125
  flags: []
  regression_seeds: [1000000, 1000001, 1000003, 1000004, 1000010, 1000014]
