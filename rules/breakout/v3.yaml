format: 1
tick: 17.0
params:
  bricks_per_s: {value: 1.0, min: 0.2, max: 3.0}
  foresight: {value: 0.75, min: 0.0, max: 1.0}
  clearing: {value: 5.0, min: 0.0, max: 15.0}
  slack_px: {value: 10.0, min: 4.0, max: 35.0}
rules:
  - when: ball_speed < 1
    do: launch
    why: Waiting for the ball to leave by itself wastes two seconds.
  - choose:
      wait: max(here[0].bricks - bricks_per_s * here[0].seconds + foresight * (here[0].next_bricks - bricks_per_s * here[0].next_seconds) + clearing * here[0].clears, here[1].bricks - bricks_per_s * here[1].seconds + foresight * (here[1].next_bricks - bricks_per_s * here[1].next_seconds) + clearing * here[1].clears, here[2].bricks - bricks_per_s * here[2].seconds + foresight * (here[2].next_bricks - bricks_per_s * here[2].next_seconds) + clearing * here[2].clears, here[3].bricks - bricks_per_s * here[3].seconds + foresight * (here[3].next_bricks - bricks_per_s * here[3].next_seconds) + clearing * here[3].clears)
      left: max(left[0].bricks - bricks_per_s * left[0].seconds + foresight * (left[0].next_bricks - bricks_per_s * left[0].next_seconds) + clearing * left[0].clears, left[1].bricks - bricks_per_s * left[1].seconds + foresight * (left[1].next_bricks - bricks_per_s * left[1].next_seconds) + clearing * left[1].clears, left[2].bricks - bricks_per_s * left[2].seconds + foresight * (left[2].next_bricks - bricks_per_s * left[2].next_seconds) + clearing * left[2].clears, left[3].bricks - bricks_per_s * left[3].seconds + foresight * (left[3].next_bricks - bricks_per_s * left[3].next_seconds) + clearing * left[3].clears)
      right: max(right[0].bricks - bricks_per_s * right[0].seconds + foresight * (right[0].next_bricks - bricks_per_s * right[0].next_seconds) + clearing * right[0].clears, right[1].bricks - bricks_per_s * right[1].seconds + foresight * (right[1].next_bricks - bricks_per_s * right[1].next_seconds) + clearing * right[1].clears, right[2].bricks - bricks_per_s * right[2].seconds + foresight * (right[2].next_bricks - bricks_per_s * right[2].next_seconds) + clearing * right[2].clears, right[3].bricks - bricks_per_s * right[3].seconds + foresight * (right[3].next_bricks - bricks_per_s * right[3].next_seconds) + clearing * right[3].clears)
    why: Go where the return breaks the most bricks for the time that it takes. The shot after it counts for less, since the paddle may not be able to stop just where it needs to. Clearing the wall saves the flight back, and brings a wall that is easy to hit.
  - when: landing_dx < -slack_px
    do: left
    why: With no shot in reach, just get under the ball.
  - when: landing_dx > slack_px
    do: right
    why: With no shot in reach, just get under the ball.
record:
  parent: 2
  author: model, saved without the gate's test for a gain
  why: Report a few pairs of shots for each side, each the extreme of one fact, and leave the weighing to the rules.
  created: 2026-12-30
  scored:
    mean: 5428.75
    seeds: 2017269880-2017269887
    seconds: 60.0
    lag: '0'
    game_files: af34b2a6e90f4671
    browser: Chrome/156.0.8078.159
    against: 5358.125
  flags: []
  regression_seeds: []
