format: 1
name: Doodle Climb
url: https://noowxela.github.io/phaser-examples/games/ready/doodle-jump/
goal: >-
  Climb a tower of 19 moving platforms, 104 pixels apart. The score is your height when the episode ends, as a
  percentage of the top platform's, and standing on that one wins with 100. Falling costs only height. Each platform
  slides sideways at its own steady speed, leaves the screen and comes back on the other side. Platforms are solid from
  every side, also from below. An ordinary one carries you along, and an icy one slides away under you. You run at 200
  pixels a second, on the ground or in the air, and stop at once; the screen's sides are walls. A jump always rises
  about 165 pixels. It starts from a footing, or within 250 ms of leaving one, and at least 750 ms after the last jump.
  The view follows you up and down. Trees and clouds are scenery.
credits: >-
  From Alex Woon's collection (github.com/noowxela/phaser-examples), which extends jojoee/phaser-examples and declares
  the MIT licence. The game's own files name no author.
viewport: [640, 480]
perception: phaser
start:
  - until: game.state.states.Game.player.body.blocked.down || game.state.states.Game.player.body.touching.down
actions:
  wait: {}
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  jump: { hold: [ArrowUp] }
  jump_left: { hold: [ArrowUp, ArrowLeft] }
  jump_right: { hold: [ArrowUp, ArrowRight] }
# The game keeps no score. The floor is at y = 2000, and the top platform at y = 64.
score: Math.min(100, Math.max(0, Math.round((2000 - game.state.states.Game.player.body.bottom) / 1.936) / 10))
won: (({ body }) => body.touching.down && body.bottom < 65)(game.state.states.Game.player)
tick: 33
seconds: 60
