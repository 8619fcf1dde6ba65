format: 1
extractor: 1
params:
  margin_tiles: {value: 1.2, min: 0.0, max: 3.0}
  ghost_pace: {value: 0.95, min: 0.7, max: 1.3}
  turn_back_tiles: {value: 4.0, min: 0.0, max: 12.0}
  recovery_tiles: {value: 3.0, min: 0.0, max: 10.0}
  enough_run: {value: 14.0, min: 4.0, max: 30.0}
  run_weight: {value: 8.0, min: 1.0, max: 20.0}
  hunt_tiles: {value: 16.0, min: 0.0, max: 30.0}
  bait_tiles: {value: 7.0, min: 0.0, max: 15.0}
  back_cost: {value: 2.0, min: 0.0, max: 6.0}
rules:
  - choose:
      left: left.prey_tiles < hunt_tiles and left.run_tiles >= enough_run and -left.prey_tiles - back_cost * left.back
      right: right.prey_tiles < hunt_tiles and right.run_tiles >= enough_run and -right.prey_tiles - back_cost * right.back
      up: up.prey_tiles < hunt_tiles and up.run_tiles >= enough_run and -up.prey_tiles - back_cost * up.back
      down: down.prey_tiles < hunt_tiles and down.run_tiles >= enough_run and -down.prey_tiles - back_cost * down.back
    why: Chase a scared ghost that is near, if there is a way on afterwards.
  - choose:
      left: left.pill_tiles < bait_tiles and left.ghost_tiles < bait_tiles and -left.pill_tiles
      right: right.pill_tiles < bait_tiles and right.ghost_tiles < bait_tiles and -right.pill_tiles
      up: up.pill_tiles < bait_tiles and up.ghost_tiles < bait_tiles and -up.pill_tiles
      down: down.pill_tiles < bait_tiles and down.ghost_tiles < bait_tiles and -down.pill_tiles
    why: With a ghost on our heels, turn the tables.
  - choose:
      left: run_weight * min(left.run_tiles, enough_run) + min(left.room_tiles, 30) / 2 - min(left.food_tiles, left.pill_tiles + 12) + min(left.ghost_tiles, 4) - back_cost * left.back
      right: run_weight * min(right.run_tiles, enough_run) + min(right.room_tiles, 30) / 2 - min(right.food_tiles, right.pill_tiles + 12) + min(right.ghost_tiles, 4) - back_cost * right.back
      up: run_weight * min(up.run_tiles, enough_run) + min(up.room_tiles, 30) / 2 - min(up.food_tiles, up.pill_tiles + 12) + min(up.ghost_tiles, 4) - back_cost * up.back
      down: run_weight * min(down.run_tiles, enough_run) + min(down.room_tiles, 30) / 2 - min(down.food_tiles, down.pill_tiles + 12) + min(down.ghost_tiles, 4) - back_cost * down.back
    why: Keep a long way to run, then eat the nearest pellet, and leave the pills for later.
record:
  parent: 1
  author: model, through brief and submit
  why: Keep a long way to run, bait ghosts onto pills, and chase them only when it is safe.
  created: 2026-12-26
  scored:
    mean: 3452.65625
    seeds: 3003867435-3003867498
    seconds: 90.0
    lag: '0'
    game_files: 5aae2b0d4f201b62
    browser: Chrome/156.0.8078.159
    against: 2700.0
  flags: []
  regression_seeds: [1000006, 1000009, 1000011]
