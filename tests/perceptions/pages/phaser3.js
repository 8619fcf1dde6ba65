/* global Phaser */
new Phaser.Game({
  type: Phaser.CANVAS,
  width: 320,
  height: 240,
  audio: { noAudio: true },
  physics: { default: "arcade" },
  scene: {
    preload() {
      this.load.image("hero", "red.png");
      this.load.spritesheet("sheet", "sheet.png", { frameWidth: 16, frameHeight: 16 });
    },
    create() {
      const map = this.make.tilemap({ tileWidth: 16, tileHeight: 16, width: 60, height: 40 });
      const layer = map.createBlankLayer("ground", map.addTilesetImage("sheet"));
      layer.putTileAt(0, 10, 12);
      layer.setCollision(0);
      this.cameras.main.setScroll(40, 24).setZoom(1.5);
      const hero = this.add.image(20, 10, "hero").setAngle(90);
      this.add.container(100, 90, [hero]).setScale(2).setName("team");
      this.physics.add.sprite(250, 100, "sheet", 1).setVelocityX(20);
      this.add.text(60, 45, "Score 7").setScrollFactor(0);
      this.add.graphics({ x: 80, y: 150 }).fillStyle(0xffff00).fillCircle(160, 20, 15);
      this.add.image(150, 150, "hero").setVisible(false);
      this.add.blitter(150, 150, "hero");
      this.add.image(900, 100, "hero");
    },
  },
});
