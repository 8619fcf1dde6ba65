format: 1
params:
  above_px: {value: -30.0, min: -100.0, max: 40.0}
  enemy_near_px: {value: 70.0, min: 30.0, max: 150.0}
rules:
  - when: coin_up_px > above_px or enemy_px < enemy_near_px
    choose:
      jump_left: -coin_right_px
      jump_right: coin_right_px
    why: Hop towards a coin that is not below, and over enemies.
  - choose:
      left: -coin_right_px
      right: coin_right_px
    why: Run towards a coin that is below.
record:
  author: model, through submit
  why: A simple first draft.
  created: 2026-12-26
  scored:
    mean: 9.65625
    seeds: 2999468125-2999468156
    seconds: 60.0
    lag: '0'
    game_files: d13c8f3ee0da7e90
    browser: Chrome/156.0.8078.159
    against: 2.5625
  flags: []
  regression_seeds: []
