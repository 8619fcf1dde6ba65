format: 1
params:
  margin_tiles: {value: 0.8, min: 0.0, max: 3.0}
  ghost_pace: {value: 0.74, min: 0.6, max: 1.3}
  ghost_pace_per_minute: {value: 0.2, min: 0.0, max: 0.5}
  turn_back_tiles: {value: 10.0, min: 0.0, max: 20.0}
  recovery_tiles: {value: 5.0, min: 0.0, max: 10.0}
  horizon_tiles: {value: 12.0, min: 4.0, max: 30.0}
  pill_run_tiles: {value: 8.0, min: 0.0, max: 20.0}
  pill_detour_tiles: {value: 16.0, min: 0.0, max: 40.0}
  hunt_tiles: {value: 15.0, min: 0.0, max: 30.0}
  bait_tiles: {value: 5.0, min: 0.0, max: 15.0}
  chase_tiles: {value: 9.0, min: 0.0, max: 20.0}
  run_weight: {value: 9.0, min: 1.0, max: 20.0}
  room_weight: {value: 1.0, min: 0.0, max: 3.0}
  prey_weight: {value: 5.0, min: 0.0, max: 12.0}
  pill_cost: {value: 12.0, min: 0.0, max: 30.0}
  bait_weight: {value: 1.5, min: 0.0, max: 6.0}
  back_cost: {value: 1.25, min: 0.0, max: 6.0}
rules:
  - choose:
      left: run_weight * left.run_tiles + room_weight * left.room_tiles - left.food_tiles + prey_weight * left.prey_nearness - pill_cost * left.pill_nearness + bait_weight * left.baited_pill_nearness + left.ghost_tiles - back_cost * left.back
      right: run_weight * right.run_tiles + room_weight * right.room_tiles - right.food_tiles + prey_weight * right.prey_nearness - pill_cost * right.pill_nearness + bait_weight * right.baited_pill_nearness + right.ghost_tiles - back_cost * right.back
      up: run_weight * up.run_tiles + room_weight * up.room_tiles - up.food_tiles + prey_weight * up.prey_nearness - pill_cost * up.pill_nearness + bait_weight * up.baited_pill_nearness + up.ghost_tiles - back_cost * up.back
      down: run_weight * down.run_tiles + room_weight * down.room_tiles - down.food_tiles + prey_weight * down.prey_nearness - pill_cost * down.pill_nearness + bait_weight * down.baited_pill_nearness + down.ghost_tiles - back_cost * down.back
    why: Keep a way to run. Then go for a scared ghost or the nearest pellet, and save each pill until ghosts are close behind.
record:
  parent: 2
  author: model, through submit
  why: Expect ghosts at their real pace, count a pill as a way out, and weigh all in one sum.
  created: 2026-12-26
  scored:
    mean: 5938.125
    seeds: 2634618748-2634618779
    seconds: 90.0
    lag: '0'
    game_files: 5aae2b0d4f201b62
    browser: Chrome/156.0.8078.159
    against: 3733.125
  flags: []
  regression_seeds: [1000000, 1000003, 1000008, 1000012, 1000006, 1000009, 1000011]
