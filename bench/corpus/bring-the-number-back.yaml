format: 1
playable: true
viewport: [800, 600]
start:
  - wait: 300
  - press: Escape
  - wait: 400
playing: document.querySelector(".help-outer").style.display === "none" && !["You won!", "You lose", "a draw", "error in your scores"].some((words) => ibgamer.shows(words))
controls:
  digit_0: ['0']
  digit_1: ['1']
  digit_2: ['2']
  digit_3: ['3']
  digit_4: ['4']
  digit_5: ['5']
  digit_6: ['6']
  digit_7: ['7']
  digit_8: ['8']
  digit_9: ['9']
  submit: [Enter]
score: []
over: '["You won!", "You lose", "a draw", "error in your scores"].some((words) => ibgamer.shows(words))'
notes: Only Escape closes the help. The columns named SCORE are clues to a guess, not a score. The end message fades after about 6 s, and `over` is true only while it shows.
