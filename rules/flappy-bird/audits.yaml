format: 1
audits:
  4d679ae171e88fb5632a539534e45d9cf29e41805ddc18ba3684cbe56f605612:
    decisions: 1612
    commonest: 0.9243
    threshold:
      field: above_floor_px
      share: 0.9498
    weights: []
    flags: []
  559f15a89eb18b25c13f0f228366d7f19b238c2f7a6e36af123bc13fc366a322:
    decisions: 4000
    commonest: 0.8845
    threshold:
      field: above_floor_px
      share: 0.8972
    extreme:
      field: '*_room_px'
      share: 0.9335
    weights: []
    flags: []
