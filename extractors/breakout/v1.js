// Breakout: where the ball will come down, seen from the middle of the paddle.

const PADDLE_PX_PER_MS = 0.28;
const PUSH = { left: -1, right: 1 };

/** Folds a straight flight back between the two walls. */
function reflect(x, left, right) {
  const width = right - left;
  const along = (((x - left) % (2 * width)) + 2 * width) % (2 * width);
  return left + (along > width ? 2 * width - along : along);
}

/** A rising ball is taken to turn at the lowest brick, or else at the ceiling. */
function landingX({ ball, paddle, court, bricks }) {
  const floorY = paddle.y - ball.radius;
  const above = bricks.map(([, y, , h]) => y + h).filter((y) => y < ball.y);
  const turnY = ball.vy > 0 ? ball.y : Math.max(court.top, ...above) + ball.radius;
  const flightS = (ball.y - turnY + floorY - turnY) / Math.abs(ball.vy);
  return reflect(ball.x + ball.vx * flightS, court.left + ball.radius, court.right - ball.radius);
}

function extract(raw, memory, info) {
  if (!raw?.ball || !raw.paddle) return {};
  const { ball, paddle } = raw;
  const speed = Math.hypot(ball.vx, ball.vy);
  if (ball.vy === 0) return { ball_speed: speed, landing_dx: 0 };

  const driftPx = (PUSH[info.action] ?? 0) * PADDLE_PX_PER_MS * info.lagMs;
  return {
    ball_speed: speed,
    landing_dx: landingX(raw) - (paddle.x + paddle.w / 2 + driftPx),
  };
}
