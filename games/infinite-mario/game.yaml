format: 1
name: Infinite Mario
url: https://kenspiretech.github.io/mariohtml5/main.html
goal: |
  Take Mario to the exit at the far right of one randomly built level, on one life. The score is how many tiles he is
  from the left edge at the end, plus 1000 for reaching the exit. Coins do not count. A pit kills him. So does an
  enemy's touch, unless he has grown on a mushroom, when it only shrinks him. Landing on an enemy defeats it and bounces
  him up, but spikies and the plants in pipes hurt from above too. A stomped koopa leaves a shell, which slides when
  touched and then hurts. Winged enemies hop.

  The game takes a step every 33 ms, so a decision now and then spans two. Mario gathers and loses speed gradually, in
  the air too, up to about 5.5 pixels a step walking and 11 running. He jumps higher the longer the jump is held, up to
  8 steps and about 4 tiles. To jump again he must first be on the ground with the key released. Pressing against a
  wall while falling makes him slide down it, and he can jump off it.

  The raw input is in the level's pixels, with x to the right and y down. A tile is 16 pixels, and the level 15 tiles
  high. A figure's x is its middle, y its feet and h its height; vx and vy are the pixels that it moved in the last step.
  - mario: {x, y, h, vx, vy, onGround, sliding, large, fire}. He is 8 pixels wide.
  - column: the number of the leftmost column of tiles on the screen.
  - tiles: 15 strings, top row first, of the columns on the screen. tiles[r][c] starts at x = 16 * (column + c),
    y = 16 * r. "#" is solid, "?" a solid block that can be hit from below, "-" a ledge that is solid from above only,
    "o" a coin and "." empty. Only the outline of the ground is solid, so its inside shows as ".".
  - sprites: [{kind, x, y, h, vx, vy, winged}, ...], those on the screen. kind is goomba, red_koopa, green_koopa, spiky,
    plant, shell, bullet, mushroom or fire_flower.
  - exit: the x of the exit once it is on the screen, and null until then.
credits: >-
  Rob Kleffner (github.com/robertkleffner/mariohtml5), after Markus Persson's Infinite Mario Bros. The code is in the
  public domain (Unlicense); the characters and art are Nintendo's.
viewport: [660, 500]
perception:
  read: |
    ((mario) => {
      const { Level, Camera, Sprites } = mario.World;
      const { Tile, Enemy } = Mario;
      const round = (value) => Math.round(value * 100) / 100;
      const figure = ({ X, Y, XOld, YOld, Height }) => ({
        x: round(X),
        y: round(Y),
        h: Height,
        vx: XOld ? round(X - XOld) : 0,
        vy: XOld ? round(Y - YOld) : 0,
      });
      const column = Math.floor(Camera.X / 16);
      const tiles = Array(15).fill("");
      for (let y = 0; y < 15; y++)
        for (let x = column; x * 16 < Camera.X + 320; x++) {
          const is = Tile.Behaviors[Level.GetBlock(x, y) & 0xff];
          if (is & Tile.BlockAll) tiles[y] += is & Tile.Bumpable ? "?" : "#";
          else tiles[y] += is & Tile.BlockUpper ? "-" : is & Tile.PickUpable ? "o" : ".";
        }
      const kindOf = (it) => {
        if (it instanceof Mario.FlowerEnemy) return it.Y < it.YStart && "plant";
        if (it instanceof Enemy) return ["red_koopa", "green_koopa", "goomba", "spiky"][it.Type];
        if (it instanceof Mario.Shell) return "shell";
        if (it instanceof Mario.BulletBill) return "bullet";
        if (it instanceof Mario.Mushroom) return "mushroom";
        return it instanceof Mario.FireFlower && "fire_flower";
      };
      const onScreen = (x) => x > Camera.X - 8 && x < Camera.X + 328;
      const shown = Sprites.Objects.filter((it) => kindOf(it) && !it.DeadTime && onScreen(it.X) && it.Y - it.Height < 240);
      const { OnGround: onGround, Sliding: sliding, Large: large, Fire: fire } = mario;
      return {
        mario: { ...figure(mario), onGround, sliding, large, fire },
        column,
        tiles,
        sprites: shown.map((it) => ({ kind: kindOf(it), ...figure(it), winged: Boolean(it.Winged) })),
        exit: onScreen(Level.ExitX * 16) ? Level.ExitX * 16 : null,
      };
    })(Mario.MarioCharacter)
# The world map is random. Of arrows pressed together, Mario follows one that has a road, and S enters the level that he
# stands on. This sequence reached a level on each of 20,000 generated maps, and level 1-1 on 96% of them.
start:
  - until: Mario.GlobalMapState
  - press: s
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft, ArrowRight, ArrowUp, ArrowDown]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowRight, ArrowUp]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowUp, ArrowDown]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft, ArrowRight]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowUp, ArrowDown]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft, ArrowRight]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft, ArrowUp]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: [s, ArrowLeft, ArrowRight]
  - until: Mario.MarioCharacter.World || (Mario.GlobalMapState.CanEnterLevel && !Mario.GlobalMapState.MoveTime)
  - press: s
  - until: Mario.MarioCharacter.World && Mario.MarioCharacter.OnGround
actions:
  wait: {}
  left: { hold: [ArrowLeft] }
  right: { hold: [ArrowRight] }
  run_right: { hold: [ArrowRight, a] }
  jump: { hold: [s] }
  jump_left: { hold: [s, ArrowLeft] }
  jump_right: { hold: [s, ArrowRight] }
  run_jump_right: { hold: [s, ArrowRight, a] }
score: "Math.floor(Mario.MarioCharacter.X / 16) + (Mario.MarioCharacter.WinTime > 0 ? 1000 : 0)"
over: Mario.MarioCharacter.DeathTime > 0
won: Mario.MarioCharacter.WinTime > 0
tick: 33
seconds: 90
