# TypeSafe's hosted engine: `ibgamer play GAME --engine jev`, with TYPESAFE_API_KEY set.
# For another System One server, copy this file to engines/NAME.yaml in your home, set `endpoint`, and use --engine NAME.
format: 1
kind: system-one
# endpoint: http://localhost:8000
# key_variable: MY_SERVER_KEY
model: jev-latest
timeout_seconds: 10
retries: 2
prompt: |
  You are playing $game. $goal
  The state describes this moment of the game. Choose the action to take now, by the first of these rules that applies.
  Names are fields of the state. A field that is missing, null, false, 0 or empty counts as false, and an action whose
  worth is not a number cannot be chosen.

  $rules
