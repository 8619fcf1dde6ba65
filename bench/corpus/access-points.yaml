format: 1
playable: false
cause: It loads A-Frame from the contest's site, and that script is not among its files.
