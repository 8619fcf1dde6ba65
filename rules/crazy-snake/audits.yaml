format: 1
audits:
  05d3a5bec1031b4c892a2d18387b291e7c393ca810bb4bf8f05ef78626aacbe6:
    decisions: 3600
    commonest: 0.2744
    threshold:
      field: up.coin_steps
      share: 0.5458
    extreme:
      field: '*.coin_steps'
      share: 1.0
    weights: []
    flags: []
  8db6e9e0e8caf5e77f185071d6cb825f4e3f2877e0155324448c457793a9feb6:
    decisions: 3600
    commonest: 0.2553
    threshold:
      field: left.next_coin_steps
      share: 0.5031
    extreme:
      field: '*.coin_steps'
      share: 0.8556
    weights: []
    flags: []
