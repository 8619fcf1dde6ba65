format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Space
  - wait: 600
playing: z.status !== "menu"
controls:
  roll: [Space, aim]
  end_day: [Enter, aim]
score:
  - z.points
  - z.points + z.pendingPoints
over: z.status === "menu" && z.round === 13
notes: The shop that opens each day counts as play. The screen shows banked points plus those at stake. After day 13 the menu returns. That was confirmed by setting the day.
