format: 1
params:
  slack_px: {value: 10.0, min: 4.0, max: 35.0}
rules:
  - when: ball_speed < 1
    do: launch
    why: Waiting for the ball to leave by itself wastes two seconds.
  - when: landing_dx < -slack_px
    do: left
    why: Get under the ball.
  - when: landing_dx > slack_px
    do: right
    why: Get under the ball.
record:
  author: model, from briefs alone
  why: ''
  created: 2026-12-26
  scored:
    mean: 2418.75
    seeds: 2599643440-2599643471
    seconds: 60.0
    lag: '0'
    game_files: af34b2a6e90f4671
    browser: Chrome/156.0.8078.159
    against: 357.34375
  flags: []
  regression_seeds: []
