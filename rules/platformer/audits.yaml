format: 1
audits:
  1a5df306eb4bd04e2b7d58d69921557ceb04a2455be06810576b7cf27a5af930:
    decisions: 1710
    commonest: 0.7456
    threshold:
      field: pit_px
      share: 0.8708
    extreme:
      field: '*_px'
      share: 0.7871
    weights: []
    flags: []
  7b69e5aafc17af398bcd9f35fe9e637e3309d43b04b20a72a218b1ddd26eeb1e:
    decisions: 1711
    commonest: 0.7347
    threshold:
      field: pit_px
      share: 0.8597
    extreme:
      field: '*_px'
      share: 0.7347
    weights: []
    flags: []
