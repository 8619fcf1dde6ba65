// A small platformer for the fuzz benchmark. Each call of `bug` is a planted one, and the game goes on after it.

const [WIDTH, GROUND, DOOR] = [800, 500, 760];
const [SPEED, JUMP, GRAVITY, PIT_WIDTH] = [4, 11, 0.5, 60];
const PITS = [[400], [250, 520], [200, 400, 600], [180, 330, 480, 630]];

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const game = { score: 0, over: false, paused: false, level: 0, frame: 0, ammo: 10 };
const player = { x: 100, y: GROUND, rise: 0 };
const downSince = new Map();
let [shots, turns, aim, sound] = [[], [], null, true];

const bug = (name) => reportError(new Error(`planted: ${name}`));
const isDown = (code) => downSince.has(code);
const isAirborne = () => player.y < GROUND;

function fire() {
  if (isDown("ArrowLeft") && isDown("ArrowUp")) bug("left, up and fire together");
  if (game.level === 2 && isAirborne()) bug("firing in the air on level three");
  if (game.ammo === 0) return bug("firing with no ammunition");
  game.ammo--;
  shots.push({ x: player.x, y: player.y - 20 });
}

function turn(code) {
  if (turns.at(-1)?.code !== code) turns = [...turns.slice(-4), { code, frame: game.frame }];
  if (turns.length === 5 && game.frame - turns[0].frame < 30) bug("five turns in half a second");
}

addEventListener("keydown", ({ code, repeat }) => {
  if (repeat) return;
  downSince.set(code, game.frame);
  if (code === "KeyP") game.paused = !game.paused;
  if (code === "KeyP" && isAirborne()) bug("pausing in the air");
  if (game.paused) return;
  if (code === "Space") fire();
  if (code === "ArrowLeft" || code === "ArrowRight") turn(code);
  if (code === "ArrowUp" && player.y === GROUND) player.rise = JUMP;
});

addEventListener("keyup", ({ code }) => {
  if (code === "Space" && game.frame - downSince.get(code) > 90) bug("releasing a full charge");
  if (code === "ArrowRight" && downSince.get(code) < downSince.get("ArrowLeft")) bug("releasing keys out of order");
  downSince.delete(code);
});

addEventListener("blur", () => {
  if (isDown("Space")) bug("losing the focus while charging");
  downSince.clear();
});

canvas.addEventListener("mousedown", (event) => (aim = event.clientX));
canvas.addEventListener("mouseup", (event) => {
  if (aim !== null && aim - event.clientX > 300) bug("a long drag to the left");
  aim = null;
});

const button = (id, act) => document.getElementById(id).addEventListener("click", act);
button("options", () => document.getElementById("menu").toggleAttribute("hidden"));
button("sound", () => (sound = !sound));
button("reset", () => sound || bug("a reset in the options with the sound off"));

function enterNextLevel() {
  game.level++;
  Object.assign(player, { x: 100, y: GROUND, rise: 0 });
  if (game.level === 1) bug("entering level two");
  if (game.level === 3) bug("entering level four");
  if (game.level === PITS.length) {
    bug("winning");
    game.over = true;
  }
}

function update() {
  game.frame++;
  player.x = Math.max(0, player.x + SPEED * (isDown("ArrowRight") - isDown("ArrowLeft")));
  if (player.x === 0 && isAirborne()) bug("jumping at the left wall");
  player.y = Math.min(GROUND, player.y - player.rise);
  player.rise = isAirborne() ? player.rise - GRAVITY : 0;
  shots = shots.map(({ x, y }) => ({ x: x + 10, y })).filter(({ x }) => x < WIDTH);
  game.score = Math.max(game.score, Math.floor((game.level * WIDTH + player.x - 100) / 10));
  if (game.frame === 45 * 60) bug("lasting for three quarters of a minute");
  if (!isAirborne() && PITS[game.level].some((pit) => player.x > pit && player.x < pit + PIT_WIDTH)) game.over = true;
  else if (player.x >= DOOR) enterNextLevel();
}

function box(colour, ...rectangle) {
  context.fillStyle = colour;
  context.fillRect(...rectangle);
}

function draw() {
  box("#cde", 0, 0, WIDTH, GROUND);
  box("#584", 0, GROUND, WIDTH, 100);
  for (const pit of PITS[game.level] ?? []) box("#000", pit, GROUND, PIT_WIDTH, 100);
  for (const { x, y } of shots) box("#c22", x, y, 8, 4);
  box("#a63", DOOR, GROUND - 60, 30, 60);
  box("#236", player.x - 10, player.y - 30, 20, 30);
  context.fillText(`Level ${game.level + 1}   Score ${game.score}   Ammo ${game.ammo}`, 10, 20);
}

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (!game.over && !game.paused) update();
  draw();
});
