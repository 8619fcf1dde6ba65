format: 1
name: Breakout
url: https://jakesgordon.com/games/breakout/
goal: |
  Keep the ball in play with the paddle, and break bricks for points. One hit breaks a brick; higher rows pay more, and
  each brick speeds the ball up a little. The further from the paddle's middle the ball lands, the more it leaves
  towards that side. A missed ball costs one of three lives. Clearing the wall brings a new one and an extra life.
  A new ball rests on the paddle, and leaves up and to the right after two seconds, or at once on `launch`.
  The paddle moves 280 pixels a second while `left` or `right` is held.

  The raw input is in canvas pixels, with x to the right and y down:
  - court: {left, top, right, bottom}, the inner faces of the walls. The bottom is open.
  - paddle: {x, y, w, h}, from its top left corner.
  - ball: {x, y, radius, vx, vy}, its centre and its pixels a second. Both speeds are 0 while it rests on the paddle.
  - bricks: [[x, y, w, h], ...], those that still stand, from their top left corners.
  - lives, and level (from 1).
credits: Jake Gordon and contributors (github.com/jakesgordon/javascript-breakout), MIT licence.
viewport: [680, 520]
perception:
  read: |
    (({ court, paddle, ball, score, level }) => ({
      court: { left: court.left, top: court.top, right: court.right, bottom: court.bottom },
      paddle: { x: paddle.x, y: paddle.y, w: paddle.w, h: paddle.h },
      ball: {
        x: ball.x,
        y: ball.y,
        radius: ball.radius,
        vx: ball.moving ? ball.dx * ball.speed : 0,
        vy: ball.moving ? ball.dy * ball.speed : 0,
      },
      bricks: court.bricks.filter((brick) => !brick.hit).map(({ x, y, w, h }) => [x, y, w, h]),
      lives: score.lives,
      level: level + 1,
    }))(Game.current)
start:
  - until: Game.current.is("menu")
  - press: Space
  - until: Game.current.is("game")
actions:
  wait: {}
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  launch: { press: [Space] }
score: Game.current.score.score
over: Game.current.is("menu")
tick: 33
seconds: 60
