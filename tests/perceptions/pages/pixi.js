/* global PIXI */
(async () => {
  const modern = PIXI.VERSION.startsWith("8");
  const options = { width: 320, height: 240, preserveDrawingBuffer: true };
  const app = modern ? new PIXI.Application() : new PIXI.Application(options);
  await app.init?.(options);
  document.body.append(modern ? app.canvas : app.view);
  PIXI.Assets?.setPreferences({ preferWorkers: false });
  async function load(src) {
    if (PIXI.Assets) return PIXI.Assets.load(src);
    return new Promise((resolve) => new PIXI.Loader().add(src).load((_, all) => resolve(all[src].texture)));
  }
  const [red, sheet] = [await load("red.png"), await load("sheet.png")];
  const team = app.stage.addChild(new PIXI.Container());
  team[modern ? "label" : "name"] = "team";
  team.position.set(100, 50);
  team.scale.set(2);
  Object.assign(team.addChild(new PIXI.Sprite(red)), { x: 20, y: 10, angle: 90 }).anchor.set(0.5);
  const frame = new PIXI.Rectangle(16, 0, 16, 16);
  const half = modern ? new PIXI.Texture({ source: sheet.source, frame }) : new PIXI.Texture(sheet.baseTexture, frame);
  const coin = Object.assign(app.stage.addChild(new PIXI.Sprite(half)), { x: 250, y: 60 });
  coin.scale.x = -1;
  const style = { fill: "#ffffff", fontSize: 12 };
  app.stage.addChild(modern ? new PIXI.Text({ text: "Score 7", style }) : new PIXI.Text("Score 7", style));
  const ball = app.stage.addChild(new PIXI.Graphics());
  if (modern) ball.circle(80, 150, 15).fill(0xffff00);
  else ball.beginFill(0xffff00).drawCircle(80, 150, 15);
  app.stage.addChild(new PIXI.Sprite(red)).visible = false;
  app.stage.addChild(new PIXI.Sprite(red)).x = 900;
  app.ticker.add(() => coin.y++);
  window.ready = true;
})();
