format: 1
params:
  margin_tiles: {value: 1.2, min: 0.0, max: 3.0}
  ghost_pace: {value: 0.95, min: 0.7, max: 1.3}
  turn_back_tiles: {value: 4.0, min: 0.0, max: 12.0}
  recovery_tiles: {value: 3.0, min: 0.0, max: 10.0}
  enough_room: {value: 25.0, min: 5.0, max: 80.0}
  room_weight: {value: 4.0, min: 0.5, max: 10.0}
  hunt_tiles: {value: 14.0, min: 0.0, max: 30.0}
  back_cost: {value: 2.0, min: 0.0, max: 6.0}
rules:
  - choose:
      left: room_weight * min(left.room_tiles, enough_room) - min(left.food_tiles, left.pill_tiles) + 3 * max(0, hunt_tiles - left.prey_tiles) + min(left.ghost_tiles, 4) - back_cost * left.back
      right: room_weight * min(right.room_tiles, enough_room) - min(right.food_tiles, right.pill_tiles) + 3 * max(0, hunt_tiles - right.prey_tiles) + min(right.ghost_tiles, 4) - back_cost * right.back
      up: room_weight * min(up.room_tiles, enough_room) - min(up.food_tiles, up.pill_tiles) + 3 * max(0, hunt_tiles - up.prey_tiles) + min(up.ghost_tiles, 4) - back_cost * up.back
      down: room_weight * min(down.room_tiles, enough_room) - min(down.food_tiles, down.pill_tiles) + 3 * max(0, hunt_tiles - down.prey_tiles) + min(down.ghost_tiles, 4) - back_cost * down.back
    why: Keep room to run first, then go for a scared ghost if one is near, or else the nearest food.
record:
  author: model, through brief and submit
  why: 'First draft, untuned: keep room to run, then go for a scared ghost or the nearest food.'
  created: 2026-12-26
  scored:
    mean: 3241.5625
    seeds: 3968193721-3968193752
    seconds: 90.0
    lag: '0'
    game_files: 5aae2b0d4f201b62
    browser: Chrome/156.0.8078.159
    against: 131.875
  flags: []
  regression_seeds: []
