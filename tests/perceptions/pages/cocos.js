/* global cc */
function makeScene() {
  const scene = cc.Scene.create();
  const team = cc.Node.create();
  team.setTag(5);
  team.setPosition(100, 150);
  team.setScale(2);
  const hero = cc.Sprite.create("red.png");
  hero.setPosition(20, 10);
  hero.setRotation(90);
  team.addChild(hero);
  const coin = cc.Sprite.create("sheet.png", cc.rect(16, 0, 16, 16));
  coin.setPosition(250, 60);
  coin.setFlippedX(true);
  const label = cc.LabelTTF.create("Score 7", "Arial", 12);
  label.setPosition(40, 220);
  const wall = cc.LayerColor.create((cc.c4b ?? cc.color)(255, 255, 0, 255), 30, 20);
  wall.setPosition(60, 30);
  const hidden = cc.Sprite.create("red.png");
  hidden.setVisible(false);
  for (const node of [team, coin, label, wall, hidden]) scene.addChild(node);
  return scene;
}

const FILES = ["red.png", "sheet.png"];

if (cc.game) {
  const config = { id: "gameCanvas", renderMode: 1, frameRate: 60, debugMode: 0, jsList: [] };
  cc.game.run(config, () => {
    cc.view.setDesignResolutionSize(320, 240, cc.ResolutionPolicy.SHOW_ALL);
    cc.loader.load(FILES, () => cc.director.runScene(makeScene()));
  });
} else {
  const Application = cc.Application.extend({
    ctor() {
      this._super();
      cc.initDebugSetting();
      cc.setup("gameCanvas");
      cc.AppController.shareAppController().didFinishLaunchingWithOptions();
    },
    applicationDidFinishLaunching() {
      const director = cc.Director.getInstance();
      const files = FILES.map((src) => ({ src }));
      cc.Loader.preload(files, () => director.runWithScene(makeScene()), this);
      return true;
    },
  });
  new Application();
}
