format: 1
audits:
  34eb4ae973a11ad36d15199e71c09375b13e438b4905c785e04f31f5a8f2892a:
    decisions: 4000
    commonest: 0.8223
    threshold:
      field: landing_dx
      share: 0.8788
    extreme:
      field: '*.bricks'
      share: 0.8257
    weights:
      - bricks_per_s
    flags:
      - 'It decides in its extractor, which reads the rules'' weights: bricks_per_s. Report the facts, and let the rules weigh.'
  1078478af69d26e32f8716120526c85288f305b698b5a1db16199596bc7c0f8c:
    decisions: 8000
    commonest: 0.8438
    threshold:
      field: landing_dx
      share: 0.902
    extreme:
      field: '*[0].clears'
      share: 0.965
    weights: []
    flags: []
