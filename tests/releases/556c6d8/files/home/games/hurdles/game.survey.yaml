format: 1
verdict: ready
cause: ''
has_bitmap_text: false
reasons: {}
doubts: {}
candidates:
  start: []
  score: []
  over: []
