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
