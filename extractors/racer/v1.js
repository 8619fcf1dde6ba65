// Says where the car will be across the road when an input lands, how the road bends, and which car is in the way.

const ROAD_HALVES_PER_SEGMENT = 1 / 30;
const PUSH_PER_CURVE = 0.3;
const TOP_SPEED = 60;

const steeringOf = (action) => (action.endsWith("right") ? 1 : action.endsWith("left") ? -1 : 0);

function extract(raw, memory, info) {
  const { player, curves } = raw;
  const lagSegments = (player.speed * info.lagMs) / 1000;
  const push = (PUSH_PER_CURVE * curves[0] * player.speed) / TOP_SPEED;
  const x = player.x + (steeringOf(info.action) - push) * ROAD_HALVES_PER_SEGMENT * lagSegments;
  const car = raw.cars.find((car) => car.speed < player.speed && Math.abs(car.x - x) < (car.w + player.w) / 2);
  return {
    x,
    curve: curves[0],
    car: car ? { x: car.x, eta_s: car.z / (player.speed - car.speed) } : null,
  };
}
