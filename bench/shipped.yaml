# What a shipped game.yaml lacks as a label. Model-labelled from the games' sources.
# `playing` is true once the screens that its `start` passes are gone. `same` has the alternatives to its inputs.
format: 1
games:
  breakout:
    playing: Game.current.is("game")
    same: { ArrowLeft: [a], ArrowRight: [d], Space: [Enter] }
  chrome-dino:
    playing: Runner.instance_.playing
    same: { Space: [ArrowUp] }
  crazy-snake:
    playing: game.state.current === "Play"
  dino:
    playing: game.phase === "playing"
    same: { Space: [ArrowUp] }
  doodle-climb:
    playing: Boolean(game.state.states.Game.player.body)
  flappy-bird:
    playing: game.phase === "playing"
    same: { Space: [ArrowUp, click] }
  floppybird:
    playing: currentstate === states.GameScreen
    same: { Space: [click] }
  infinite-mario:
    playing: Boolean(Mario.MarioCharacter.World)
  pacman:
    playing: game.phase === "playing"
  pacman-ghosts:
    playing: >-
      document.getElementById("canvas-overlay-container").style.display === "none" ||
      $("#canvas-overlay-container").is(":animated")
    same: { ArrowUp: [w], ArrowLeft: [a], ArrowDown: [s], ArrowRight: [d] }
  platformer:
    playing: game.phase === "playing"
    same: { Space: [ArrowUp] }
  pop-the-lock:
    playing: Boolean(game.state.states.PlayGame.bar.rotationDirection)
  racer:
    playing: cars.length > 0 && cars[0].percent !== undefined
    same: { ArrowUp: [w], ArrowLeft: [a], ArrowDown: [s], ArrowRight: [d] }
  super-coin-box:
    playing: Phaser.GAMES[0].state.current === "game"
    same: { ArrowUp: [w], ArrowLeft: [a], ArrowRight: [d] }
  tetris:
    playing: playing
