format: 1
audits:
  c384af0eebe2f51ebc40393a26b9b327196adf01df5a13344d8ad997c698ae9e:
    decisions: 1492
    commonest: 0.7279
    threshold:
      field: threat.eta_ms
      share: 0.9739
    weights: []
    flags: []
  e27c033655c473cf42db1b537658fb225e3c9ae1a7ee6bbb461b8d71a14399a3:
    decisions: 4000
    commonest: 0.7572
    threshold:
      field: air_ms
      share: 0.87
    extreme:
      field: threat.*_px
      share: 0.7917
    weights: []
    flags: []
