format: 1
audits:
  1f66e009d2b813ce9330d2accf9163cfa9b3b8fe47f5ae22a3b1a40eaf0753c8:
    decisions: 1304
    commonest: 0.375
    threshold:
      field: run_right.risk
      share: 0.421
    extreme:
      field: '*.gain_px'
      share: 0.6879
    weights:
      - risk_px
      - lost_step_px
    flags:
      - 'It decides in its extractor, which reads the rules'' weights: risk_px, lost_step_px. Report the facts, and let the rules weigh.'
  3610dc3fa00f0026b4c0312b6ff871a8b39626104c1788924d5e48314d5c5a33:
    decisions: 443
    commonest: 0.7494
    threshold:
      field: rising
      share: 0.9684
    extreme:
      field: '*_px'
      share: 0.7494
    weights: []
    flags: []
  bfdd4ffeb31441753da366badea53eaaa2ed85808268180c61870c38b408a613:
    decisions: 2605
    commonest: 0.4326
    threshold:
      field: run_right[0].closeness
      share: 0.463
    extreme:
      field: '*[0].gain_px'
      share: 0.7574
    weights: []
    flags: []
