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
