format: 1
name: Super Coin Box
url: https://noowxela.github.io/phaser-examples/games/ready/super-coin-box/
goal: >-
  Run and jump around one screen of platforms to take the coin, which scores 5 and then appears elsewhere. Enemies drop
  in at the top middle, ever more often, walk until a wall turns them, and sometimes leap. Landing on one scores 2. Any
  other touch costs one of three lives, as does leaving the screen by any edge; a second later you are back in the
  middle. Every 50 points bring the next of five layouts, after a pause of 2.6 s in which the player is gone. You run at
  200 pixels a second, on the ground or in the air, and stop at once. A jump starts only from the ground and always
  rises about 90 pixels. Walls and platforms are solid from every side. Clouds are scenery.
credits: >-
  After Super Coin Box by Thomas Palef (lessmilk.com). From Alex Woon's collection
  (github.com/noowxela/phaser-examples), which extends jojoee/phaser-examples and declares the MIT licence.
viewport: [500, 340]
perception: phaser
start:
  - until: Phaser.GAMES[0].state.states.menu.introPlayer
  - press: ArrowUp
  - until: Phaser.GAMES[0].state.states.game.player
actions:
  wait: {}
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  jump: { hold: [ArrowUp] }
  jump_left: { hold: [ArrowUp, ArrowLeft] }
  jump_right: { hold: [ArrowUp, ArrowRight] }
score: Phaser.GAMES[0].global.score
over: Phaser.GAMES[0].global.playerLives < 1
won: Phaser.GAMES[0].global.currentLevel > 5
tick: 33
seconds: 60
