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
