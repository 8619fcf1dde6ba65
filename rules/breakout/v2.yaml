format: 1
tick: 17.0
params:
  bricks_per_s: {value: 1.0, min: 0.2, max: 3.0}
  foresight: {value: 0.75, min: 0.0, max: 1.0}
  slack_px: {value: 10.0, min: 4.0, max: 35.0}
rules:
  - when: ball_speed < 1
    do: launch
    why: Waiting for the ball to leave by itself wastes two seconds.
  - choose:
      wait: here.bricks - bricks_per_s * here.seconds
      left: left.bricks - bricks_per_s * left.seconds
      right: right.bricks - bricks_per_s * right.seconds
    why: Go where the return breaks the most bricks for the time that it takes.
  - when: landing_dx < -slack_px
    do: left
    why: With no shot in reach, just get under the ball.
  - when: landing_dx > slack_px
    do: right
    why: With no shot in reach, just get under the ball.
record:
  parent: 1
  author: model, through brief and submit
  why: 'Aim: simulate the next two shots from each spot at which the paddle can stop.'
  created: 2026-12-26
  scored:
    mean: 5520.625
    seeds: 3548794417-3548794448
    seconds: 60.0
    lag: '0'
    game_files: af34b2a6e90f4671
    browser: Chrome/156.0.8078.159
    against: 2547.34375
  flags: []
  regression_seeds: []
