format: 1
playable: false
cause: It is a multiplayer game that needs its socket.io server.
