format: 1
audits:
  b625d23270a2a6a10beeb8a12637802aa08076c685a4687b561579fb5ab7e357:
    decisions: 3600
    commonest: 0.9208
    threshold:
      field: above_floor_px
      share: 0.9678
    extreme:
      field: '*_room_px'
      share: 0.9506
    weights: []
    flags: []
  6d105646e43778d152d5c4bc7cbbb880d8982b5f23bf8c8ee84d7c56e1de876c:
    decisions: 3535
    commonest: 0.9157
    threshold:
      field: above_floor_px
      share: 0.9743
    weights: []
    flags: []
