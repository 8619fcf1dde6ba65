format: 1
audits:
  fd7f1394be9e0b6fa3d87be51c94eb3fd287290783746540025c80de47667a00:
    decisions: 1537
    commonest: 0.3364
    threshold:
      field: left.back
      share: 0.6389
    extreme:
      field: '*.back'
      share: 0.7885
    weights: []
    flags: []
  b35068b75b2e5eb314676a7e4b40024fe66594c4f8da97340349f72f91b7d514:
    decisions: 906
    commonest: 0.3013
    threshold:
      field: right.back
      share: 0.6578
    extreme:
      field: '*.back'
      share: 0.8366
    weights: []
    flags: []
  de1a48a5318e24cda31d90c2f195bd3842099284f3a22b330edf22f7d6e1a11b:
    decisions: 2143
    commonest: 0.3238
    threshold:
      field: right.back
      share: 0.6318
    extreme:
      field: '*.back'
      share: 0.7849
    weights: []
    flags: []
