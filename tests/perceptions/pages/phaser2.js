/* global Phaser */
(() => {
  const game = new Phaser.Game(320, 240, Phaser.CANVAS, "", {
    preload() {
      game.load.image("hero", "red.png");
      game.load.spritesheet("sheet", "sheet.png", 16, 16);
      game.load.image("tiles", "sheet.png");
    },
    create() {
      const map = game.add.tilemap();
      map.addTilesetImage("tiles", "tiles", 16, 16);
      const layer = map.create("ground", 60, 40, 16, 16);
      map.putTile(0, 10, 12, layer);
      map.setCollision(0);
      game.world.setBounds(0, 0, 960, 640);
      game.camera.setPosition(40, 24);
      const team = game.add.group(undefined, "team");
      team.position.set(100, 50);
      team.scale.set(2);
      Object.assign(team.create(20, 10, "hero"), { angle: 90 }).anchor.set(0.5);
      const coin = game.add.sprite(250, 60, "sheet", 1);
      game.physics.arcade.enable(coin);
      coin.body.velocity.x = 30;
      game.add.text(5, 5, "Score 7", { font: "12px sans-serif", fill: "#fff" }).fixedToCamera = true;
      game.add.graphics(80, 150).beginFill(0xffff00).drawCircle(0, 0, 30);
      game.add.sprite(100, 100, "hero").visible = false;
      game.add.sprite(900, 100, "hero");
    },
  });
})();
