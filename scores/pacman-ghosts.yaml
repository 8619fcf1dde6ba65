format: 1
definition: 69ceb124e8c98a1a
seeds: 1-32
staggered: true
blind_player: a random action every 100 ms
blind:
  mean: 867.1875
  ci95: [769.4735156266621, 964.9014843733379]
  lost: 29
policies:
  fbd58b4a4ccbf3c61a4bb5254430103aa40f9f5a37b1b91c227ded701af5a071:
    mean: 11100.0
    ci95: [11033.161440245894, 11166.838559754106]
    lost: 0
  8969c4e41650891a13eb5661280536f44a1054b91080d61b213d5598061077fd:
    mean: 6909.375
    ci95: [6706.67352608423, 7112.07647391577]
    lost: 2
  6d9122f8c6bd7f6542692aa90a8f0dd801861f749e04eae338c79b62c4f7d969:
    mean: 11100.0
    ci95: [11033.161440245894, 11166.838559754106]
    lost: 0
files:
  https://pacman.platzh1rsch.ch/: 8ad38999c6b1cdab46f9f36cc8ae3342bbc6561cf46cdee2c7c810a1857afb64
  https://pacman.platzh1rsch.ch/data/map.json: 7b5c34dd9dddb52f3caed2e6b80d4dd2cee7a7741a1959f4f8a77ed16453506d
  https://pacman.platzh1rsch.ch/fonts/PressStart2Play.woff: 1bf7eadbb70e697e510f95199f67d9f14b9e5e9555314e84d3f673a74b487b1a
  https://pacman.platzh1rsch.ch/img/audio-icon-mute.png: 2c7450c69da868735a822745390f365f005be3a4c7ffeaabf6cdb53a40e12419
  https://pacman.platzh1rsch.ch/img/audio-icon.png: b73542b25c442acbad89eef010fa6c98ee78c6006263aaba15454277f71b70a2
  https://pacman.platzh1rsch.ch/img/blinky.svg: 2f531d1dfa3542bfdc9f8b5c899f4e5659bb5ffbb1e35ccf4a884bea473f09b8
  https://pacman.platzh1rsch.ch/img/clyde.svg: f4f0a4ef61c3dee68717158d26d797343a0e1e9d6ac7ae5992bdf5816aa39910
  https://pacman.platzh1rsch.ch/img/dazzled.svg: 1969a764d7cb2cd07e840bac207f182dc1b50ffb02176175228c0fbfb158979f
  https://pacman.platzh1rsch.ch/img/dazzled2.svg: db5f29b1effdb2c63ab939918d9d01db9e54c8b6001e63c379a48f48abb21a86
  https://pacman.platzh1rsch.ch/img/dead.svg: cecf6a1b40aca2ea1070edacba6dbbe6c8fe4285f274685bf4cf97cf5635c0ee
  https://pacman.platzh1rsch.ch/img/heart.png: 5f2d2e3e9da12e120bae3a6fe720db47310a1608ad7c7f6e4ec851d2f4c2c862
  https://pacman.platzh1rsch.ch/img/inky.svg: 9c3c6e2d36e09adb093a36b630af62e8006fb9fbd764e688709a902037d934c7
  https://pacman.platzh1rsch.ch/img/instructions/instructions_chase.PNG: 2f1592217eca153b1843f288a76518529184adeeea1f8fb387ba211a8e92f5a7
  https://pacman.platzh1rsch.ch/img/instructions/instructions_powerpill.PNG: 72d70f6e2c0ec6a18314d134c52ff73f3b59f95ea08acfa8a3d9709217e74c28
  https://pacman.platzh1rsch.ch/img/instructions/instructions_scatter.PNG: de102b94dafd388290a7fd371ab083e958895fb110dd66177d669cdea06f8c3a
  https://pacman.platzh1rsch.ch/img/pinky.svg: 673ec44c79199c74b2ec802795005714092c5248acc26fd79ce1cd873c8a9f60
  https://pacman.platzh1rsch.ch/img/platzh1rsch-logo.png: a134f7e3f19a84fae5d6b0a6963c8ffc5c1cb8e65e1804fb593554d5423ab7e4
  https://pacman.platzh1rsch.ch/js/jquery-1.10.2.min.js: 0ba081f546084bd5097aa8a73c75931d5aa1fc4d6e846e53c21f98e6a1509988
  https://pacman.platzh1rsch.ch/js/jquery.hammer.min.js: 07c46c44d68ef5261add9e1a39ade6ea29c213f3359a990e77f6ed192521981c
  https://pacman.platzh1rsch.ch/pacman-canvas.css: 2a0c6b9ccfa680be88980fd1e221358799e5a6f9b61435eb3c7775f3599551e6
  https://pacman.platzh1rsch.ch/pacman-canvas.js: 11ed14f5b048a9d35fce7137c554cebb3f906d7f255dc98a77eecf2ffc61b5af
  https://pacman.platzh1rsch.ch/style.css: 7d1403248fd1ed65212bbfddcb824b7f0c87d607783a8dbc71352d998e563d93
  https://pacman.platzh1rsch.ch/wav/die.wav: aa0a16b61d8be9ef1d27083cdb5ae483c37d6dc9241e6df883617c6fb1305510
  https://pacman.platzh1rsch.ch/wav/powerpill.wav: 416d0689708a89334c0f52a3f0d3ec221a649f8fe5b63b1f307de8cd8a7a2f89
  https://pacman.platzh1rsch.ch/wav/theme.wav: 7d82cce6defbfce1ef7d999ce8a573dbcf1688b9f5fd0e96567791c2f7d644d1
  https://pacman.platzh1rsch.ch/wav/waka.wav: 577264ee57ca4dc7f9c45901428e1d656494954a55ece29614dadbda4522f56a
