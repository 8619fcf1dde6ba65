format: 1
name: Racer
url: https://jakesgordon.com/games/racer/
goal: |
  Drive as far as you can before the time is up. The score is the number of road segments covered, and nothing ends
  the race early. Gas takes the car from rest to its top speed, 60 segments a second, in 5 s. Without gas it slows at
  the same rate, and the brake is five times as strong. Steering is in proportion to speed: at top speed the car
  crosses the road in a second. A bend pushes the car outwards, more so the sharper and the faster it is taken. Off
  the road the car slows to a quarter of its top speed. Running into a slower car, or into something at the roadside
  while off the road, takes away most of its speed. The other cars drive the same way, and swerve around each other.

  In the raw input, x is across the road: -1 is the left edge, 0 the middle and 1 the right edge. Widths (w) are in the
  same unit. z is in segments ahead of the player, and speeds are in segments a second.
  - player: {x, w, speed}, with x at the car's middle.
  - curves: the bend of the road at z = 0, 3, 6, ... 117. 0 is straight, 6 a hard right and -6 a hard left. It is null
    where a hill hides the road.
  - cars: [{x, z, w, speed}, ...], nearest first, up to 150 segments ahead, without those that a hill hides.
  - roadside: [{x, z, w}, ...], the trees, signs and rocks near the road, up to 30 segments ahead.
credits: Jake Gordon and contributors (github.com/jakesgordon/javascript-racer), code under the MIT licence.
viewport: [980, 500]
perception:
  read: |
    (() => {
      const round = (value) => Math.round(value * 1000) / 1000;
      const here = (position + playerZ) / segmentLength;
      const seen = { curves: [], cars: [], roadside: [] };
      for (let n = 0; n < 150; n++) {
        const { curve, cars, sprites, clip, p1, p2 } = segments[(Math.floor(here) + n) % segments.length];
        const z = n - (here % 1);
        const shows = ({ h }) =>
          n < 3 || p1.screen.y - (h * SPRITES.SCALE * p1.screen.scale * roadWidth * width) / 2 < clip;
        if (n < 120 && n % 3 === 0) seen.curves.push(n < 3 || p2.screen.y <= clip ? round(curve) : null);
        for (const car of cars) {
          const [x, w] = [round(car.offset), round(car.sprite.w * SPRITES.SCALE)];
          if (shows(car.sprite)) seen.cars.push({ x, z: round(z + car.percent), w, speed: round(car.speed / segmentLength) });
        }
        for (const { source, offset } of n < 30 ? sprites : []) {
          const w = source.w * SPRITES.SCALE;
          if (Math.abs(offset) < 2 && shows(source))
            seen.roadside.push({ x: round(offset + (Math.sign(offset) * w) / 2), z: round(z), w: round(w) });
        }
      }
      seen.cars.sort((one, other) => one.z - other.z);
      const w = round(SPRITES.PLAYER_STRAIGHT.w * SPRITES.SCALE);
      return { player: { x: round(playerX), w, speed: round(speed / segmentLength) }, ...seen };
    })()
start:
  - until: cars.length > 0 && cars[0].percent !== undefined
actions:
  wait: {}
  gas: { hold: [ArrowUp] }
  gas_left: { hold: [ArrowUp, ArrowLeft] }
  gas_right: { hold: [ArrowUp, ArrowRight] }
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  brake: { hold: [ArrowDown] }
# The position wraps after a lap, and the game keeps no lap count: this is right for two laps, which take over 220 s.
score: >-
  Math.floor(position / segmentLength) +
  (lastLapTime || (currentLapTime && position <= playerZ) ? segments.length : 0)
tick: 33
seconds: 60
