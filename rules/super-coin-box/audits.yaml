format: 1
audits:
  b28d660859bf68368d1e530a2971879b62f06ee9aaeca79e0fdd896c1dcc99d4:
    decisions: 2576
    commonest: 0.5085
    threshold:
      field: coin_right_px
      share: 0.9957
    extreme:
      field: coin_*_px
      share: 0.5551
    weights: []
    flags: []
  d1bae8577ad3ad13df49f71f8d9dd8a8e802a276552003dc1d409cfcdbc0a6dc:
    decisions: 7200
    commonest: 0.4692
    threshold:
      field: jump_left[2].harm
      share: 0.5015
    extreme:
      field: '*[1].coin_ms'
      share: 0.8603
    weights: []
    flags: []
