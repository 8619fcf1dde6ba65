format: 1
definition: 29860a83f60378f0
seeds: 1-32
staggered: false
blind_player: a random action every 33 ms
blind:
  mean: 45.25
  ci95: [32.77569914817293, 57.72430085182707]
  lost: 32
policies:
  1f66e009d2b813ce9330d2accf9163cfa9b3b8fe47f5ae22a3b1a40eaf0753c8:
    mean: 1268.21875
    ci95: [1266.9408200597572, 1269.4966799402428]
    lost: 0
  3610dc3fa00f0026b4c0312b6ff871a8b39626104c1788924d5e48314d5c5a33:
    mean: 374.09375
    ci95: [184.5746673595814, 563.6128326404186]
    lost: 24
  bfdd4ffeb31441753da366badea53eaaa2ed85808268180c61870c38b408a613:
    mean: 1268.21875
    ci95: [1266.9408200597572, 1269.4966799402428]
    lost: 0
files:
  https://ajax.googleapis.com/ajax/libs/jquery/1.4.2/jquery.min.js: c12f6098e641aaca96c60215800f18f5671039aecf812217fab3c0d152f6adb4
  https://kenspiretech.github.io/mariohtml5/Enjine/animatedSprite.js: fa0d478ec499110748e58240b3fe0ca5bee61968bc7eec11fa89c85e78efd754
  https://kenspiretech.github.io/mariohtml5/Enjine/application.js: 5b4516044876490815d3611ac50387eb1a6c137bee327322cd4397c0c11989b7
  https://kenspiretech.github.io/mariohtml5/Enjine/camera.js: 6d3e1d9c9a150057d1cb80a666cf1f7d89e5616d15efe980b707761be3723663
  https://kenspiretech.github.io/mariohtml5/Enjine/collideable.js: 80575e0f9cfb2c9d22469aefa5699699398ae02e8d2ea0c62ea61fd156bcb09b
  https://kenspiretech.github.io/mariohtml5/Enjine/core.js: 2508e0894879e6528ccd6a3de0a4f915d8f6e6eb1b180122d48810f73ca831c9
  https://kenspiretech.github.io/mariohtml5/Enjine/drawable.js: 72480f2e5b5544f1e42cf05979546ea09d6ad728b6c9c2f230341d73d5954c15
  https://kenspiretech.github.io/mariohtml5/Enjine/drawableManager.js: 48148042fa9c66bac8622eb6863aa0f677e72fc93b2dcd86cb821b6234cb13d1
  https://kenspiretech.github.io/mariohtml5/Enjine/frameSprite.js: 9c51ec23075e2b37220499de7b7c6b24a9aa010d0732b0eb25905ed2a3ad4ff4
  https://kenspiretech.github.io/mariohtml5/Enjine/gameCanvas.js: ea25ccd2d2d72b9bf86f736b6c2e8664e15d9891d32985b35d815af8c2eb0a4a
  https://kenspiretech.github.io/mariohtml5/Enjine/gameTimer.js: 3a046caa3571ecd613ca1ad79c70a42520087655f434c48d216b627d61e0fce2
  https://kenspiretech.github.io/mariohtml5/Enjine/keyboardInput.js: 6961a79fcc84faf69a97b7bf3ce0c6f3b3f9f192d7e79c8bb0c89e1b17c3b609
  https://kenspiretech.github.io/mariohtml5/Enjine/resources.js: 5f1190828ad7b9d396831bf3c076dc1088ab02d981c98cc0850cdb6d63ee9e24
  https://kenspiretech.github.io/mariohtml5/Enjine/sprite.js: c6c175f223a6ae9e7d0b9a68633dba7cd7d4e7362103957138a944a9b4ecb911
  https://kenspiretech.github.io/mariohtml5/Enjine/spriteFont.js: 069accf36df2938939e3f9135bd0e8c64ef1a4018126862a8347c01ff6637d6f
  https://kenspiretech.github.io/mariohtml5/Enjine/state.js: 9450c24ecee89f6464ddc43349fb3f5dbae62e88bc93573cff2bf97f6b02316a
  https://kenspiretech.github.io/mariohtml5/code/backgroundGenerator.js: e8f6d422007bd4c7c57f64a79337157da0f7e5aa6329bf52e33c635fa103911d
  https://kenspiretech.github.io/mariohtml5/code/backgroundRenderer.js: 3cc3c862c397aab22a88fdf1b25c420c83652e1a77d2344040ab31f62471ff69
  https://kenspiretech.github.io/mariohtml5/code/bulletBill.js: 8f6f7ca33bfe4b2889c891c5f63deaf067b216e9f13615b55bf0c1e8ddd1a733
  https://kenspiretech.github.io/mariohtml5/code/character.js: 50594c60c28e35b20341792e58a7cbd85b778cb7456082d9860e037ac11ebe88
  https://kenspiretech.github.io/mariohtml5/code/coinAnim.js: dbf1babbb05735022f78e4068ca63b03546119848a810214ca915a1d5b95af86
  https://kenspiretech.github.io/mariohtml5/code/enemy.js: ec3095b28e1600395912cfb3fe82e40e99cce57cf5c1078ba40b927549737ac4
  https://kenspiretech.github.io/mariohtml5/code/fireFlower.js: 00f982ffd487ce96720f7693a747d7de03091cf30f650dabfd45be2aa0b09d98
  https://kenspiretech.github.io/mariohtml5/code/fireball.js: 26e32a4061795c642e32f098c9b9b6768d1a79074973e4d0cbbba2a8bfa485e8
  https://kenspiretech.github.io/mariohtml5/code/flowerEnemy.js: a904e11bce58d8ea2034d94c7ae6722d5db26e02bacad213070753b4f969d804
  https://kenspiretech.github.io/mariohtml5/code/improvedNoise.js: 55e39db2701e69473d220896881e4506c0a727d378b5ebdfa2c6d1c42141c99c
  https://kenspiretech.github.io/mariohtml5/code/level.js: 94c75af735c36316cf841c7854a8c7f399edeb5e0e998b18eeb48ff29b1bbe14
  https://kenspiretech.github.io/mariohtml5/code/levelGenerator.js: 75413dbcf6940d062dda0cd2a8db151096472f0c29b3f551f01e954a80ee233d
  https://kenspiretech.github.io/mariohtml5/code/levelRenderer.js: 20841b95b788aba3bffd05f87c40f46a5fe507b68e8374f5d0eabe1a31a2c35a
  https://kenspiretech.github.io/mariohtml5/code/levelState.js: 3de3b525e790f549db53905f4ee99eb4376cf904497111a0fdc94e0b131ef371
  https://kenspiretech.github.io/mariohtml5/code/loadingState.js: 5f4511f0be44e118fbc4486715f0f5dec6f3060e91e331df28b67ec9e80806cc
  https://kenspiretech.github.io/mariohtml5/code/loseState.js: 86ffd11f67c4d4a6458c54ed3a8154cf642e6a35346900adc08f97861a553716
  https://kenspiretech.github.io/mariohtml5/code/mapState.js: 1d55fb87d9eeaefad56e18a4c3412fa5a8580507ad562ecf12b44ac59fd7e48d
  https://kenspiretech.github.io/mariohtml5/code/mushroom.js: 304336a86dea5e80813b1199b3f59b775b4747f129c1b9168dd209cdb5d5b801
  https://kenspiretech.github.io/mariohtml5/code/music.js: 03eabdd830d790166afd860b7a334605848176e368edb419e229c0a6e69def0a
  https://kenspiretech.github.io/mariohtml5/code/notchSprite.js: 68667134b48bbb11e6032ec46b9bd4bc0102e1c9439abda401a3df92628eefa4
  https://kenspiretech.github.io/mariohtml5/code/particle.js: 0383fed317c506187b1bfa2ba5b9b606135df47fcad66c9c88ff5aa5d64d2ac6
  https://kenspiretech.github.io/mariohtml5/code/setup.js: c9f92b511cbf29be171ffa5c5d6b792928d16f7e30e47bc112d36e50aee41d03
  https://kenspiretech.github.io/mariohtml5/code/shell.js: 2ed956ba7b4b35e355d413a629f650581fc57df4a167ffca7c85a456bb94e5dc
  https://kenspiretech.github.io/mariohtml5/code/sparkle.js: d51731bea1eb7af735c9bc6ab83dfa4880d8737c7523bbe3de609a6e770e58fd
  https://kenspiretech.github.io/mariohtml5/code/spriteCuts.js: d77c93fc90a84b3a560191c77213f9089e7d8044e560fd078a5d39cd8c55530b
  https://kenspiretech.github.io/mariohtml5/code/spriteTemplate.js: 6cb7bef27954b7047f89a8fb316b29f49917207d852372cadb6f85c74c3f4fc3
  https://kenspiretech.github.io/mariohtml5/code/titleState.js: e43140b0e47312d404d78b4579b334b72b53774240f463d3f0ba30f234eec626
  https://kenspiretech.github.io/mariohtml5/code/winState.js: 0cfdb6a20e4fde68a2cb8b4528165455d65774a3225cb620812bc40cc6418076
  https://kenspiretech.github.io/mariohtml5/images/bgsheet.png: f47e33f87ab545c2f21ddac67b8cffe5e4ceec9af360b5be1bb86c049445d917
  https://kenspiretech.github.io/mariohtml5/images/endscene.gif: f1c99d547677e90ece8d661e75d42fe72a908b6e2e98196ae62c685965e59cb7
  https://kenspiretech.github.io/mariohtml5/images/enemysheet.png: 953cd4be5e9e2cf5bfb9c448a8eed9a3d79473f1eb8e3e5b47ce318569bc2d54
  https://kenspiretech.github.io/mariohtml5/images/firemariosheet.png: c59b68bc5398e91822184acd6572d5f892b127d1f83104a0e45909263d3dc6b2
  https://kenspiretech.github.io/mariohtml5/images/font.gif: eec8b679cf88851b5c5b225818df16f3d9b6890b7be94af3916092c17f3c0b77
  https://kenspiretech.github.io/mariohtml5/images/gameovergost.gif: ed630c56e304111d0e35916c63c0997732f367a346475b78dedde4b7dd2966fe
  https://kenspiretech.github.io/mariohtml5/images/itemsheet.png: 48cc35a1d966fb3c458978d4b9bfe4d6cf80bfb67c943f4a90fd951ca3cebc59
  https://kenspiretech.github.io/mariohtml5/images/logo.gif: 8faada1ab0bf9f456243b0ff4be565419d0b8e633fefdf01b92bcddf959129eb
  https://kenspiretech.github.io/mariohtml5/images/mapsheet.png: 48f0c21c49e853fc952cfc29f85b52601698b420eb796336515d094ffd742461
  https://kenspiretech.github.io/mariohtml5/images/mariosheet.png: cf38841927c063a9afc3b82769368bfff0c794eb81fabfba9b195e274f7e8438
  https://kenspiretech.github.io/mariohtml5/images/particlesheet.png: c2774da8db12ec09415c7ed5a51327c93b42b1f492a7e51a8a9843170c1ad386
  https://kenspiretech.github.io/mariohtml5/images/racoonmariosheet.png: 653cb339d5172435ffaf122d2d5b1a4038e1720aad54864fbba76c7a9396fa1f
  https://kenspiretech.github.io/mariohtml5/images/smallmariosheet.png: 0412e72195d4cc2533a6830676f867f74cbb265ab05b6a58794dde05be9d31a8
  https://kenspiretech.github.io/mariohtml5/images/title.gif: 27d418e2ceea3b4b125807a2d0b620f9a8aac19edcb01af8fa2bd22dac844574
  https://kenspiretech.github.io/mariohtml5/images/worldmap.png: b3bbcc16ac093d395cbfffe5919980f8037fd48ce103b019cc6bc954d63a004d
  https://kenspiretech.github.io/mariohtml5/main.html: e08be3e523ba7d55ae9fb71c13aae631c2eb60bcbecb75c12e781326a54329c5
  https://kenspiretech.github.io/mariohtml5/sounds/1-up.mp3: 861d4cbe0bc58257fc8d5c872d08de166ce0a7b15a23a4f20267006550edd640
  https://kenspiretech.github.io/mariohtml5/sounds/breakblock.mp3: af58f504d1ab78ddabe4306c1d7340388fa05647a046134d51ac69b2aa3af5df
  https://kenspiretech.github.io/mariohtml5/sounds/bump.mp3: 50805f6a840038dfa4debf467a1ea62249b20a0be2e97b42cda79d86d4144c5e
  https://kenspiretech.github.io/mariohtml5/sounds/cannon.mp3: f757a0b4e0950eaad9e08c8b1e873c25a40f2a4e63f6d2f6b76266e7ee480ad4
  https://kenspiretech.github.io/mariohtml5/sounds/coin.mp3: 40be5cff15ed35c90c799b9bd3155aa37ba6301f9283084e472896eba9110b64
  https://kenspiretech.github.io/mariohtml5/sounds/death.mp3: e7a37b3b71b6d2e42f308424628278f7a84a6860aeb9723d411613442899f200
  https://kenspiretech.github.io/mariohtml5/sounds/exit.mp3: 618b2d1a48daec0a3119798b82b16bad8fa9596340287b3df6586fd264df4752
  https://kenspiretech.github.io/mariohtml5/sounds/fireball.mp3: cc0643795165b188febac53d47eee83598b9d742726291f7e7a1d222fba43c3f
  https://kenspiretech.github.io/mariohtml5/sounds/jump.mp3: f803fcd68a47e6000d118928c3d889a4cc037741f1994d454a5125e54863d25b
  https://kenspiretech.github.io/mariohtml5/sounds/kick.mp3: ad2e289eef9f981b3ab7649f480ba8b79ddcdadc2e13b857efe3e2729cb514aa
  https://kenspiretech.github.io/mariohtml5/sounds/pipe.mp3: 6e92b11d08c2fdb67ba6259c5dbe8aa7ca8eef1363d7c6502af4152e1021c21b
  https://kenspiretech.github.io/mariohtml5/sounds/powerdown.mp3: df75dd9bb3abdb53de935cfa74a146215899fc90f4ee27a5f9b3b487adbfd52a
  https://kenspiretech.github.io/mariohtml5/sounds/powerup.mp3: be3f39b6aa06c8057881d72accba8ecd472068b0a65e963e915fa2bfe9b5cc5b
  https://kenspiretech.github.io/mariohtml5/sounds/sprout.mp3: ffcdba988d47d849003ff4bab8c5cd4fbbe0d26d642f8294c82016cc0ae33ee6
  https://kenspiretech.github.io/mariohtml5/sounds/stagestart.mp3: 5562f9ecd23bf011730fa5694dd5b12f1075d8f0a9cbbcc3d2660c8afa2872ad
  https://kenspiretech.github.io/mariohtml5/sounds/stomp.mp3: 296e0d612ff34a0f35ee64c9b97891954d86520f82125efa48db9614cdb80106
