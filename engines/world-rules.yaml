# The default inhabitant of `ibgamer world`: model-written rules, of which the first that matches decides.
# Copy this file, edit it, and run `ibgamer world --engine my-copy.yaml`. docs/world.md lists the state and the actions.
format: 1
kind: world-rules
params:
  hungry: { value: 50, min: 0, max: 100 }
  fed: { value: 80, min: 0, max: 100 }
  spare: { value: 60, min: 0, max: 100 }
  patience: { value: 15, min: 0, max: 100 }
rules:
  - when: offer and (energy > spare and offer.price <= 3 * offer.cells if offer.selling else energy < spare and offer.price >= 2 * offer.cells)
    do: accept
    why: The offer is fair, and I need what it brings more than what it costs.
  - when: bumped
    choose:
      north: luck < 0.25 and 4
      east: luck < 0.5 and 3
      south: luck < 0.75 and 2
      west: 1
    why: My way was blocked, so I step aside.
  - when: food and energy < fed
    choose: { north: -food.dy, east: food.dx, south: food.dy, west: -food.dx }
    why: I see food, and I have room for it.
  - when: neighbour and quiet_for > patience and luck < sociability
    choose:
      sell: energy < hungry and land > 8 and neighbour.energy > spare and 4
      tell: known_food and neighbour.energy < hungry and 3
      buy: energy > fed and neighbour.energy < spare and neighbour.land > 8 and 2
      warn: neighbour.trespassing and boldness > 0.5 and 1
    why: A neighbour is near. The hungry sell land and need news of food; trespassers need a warning.
  - when: known_food and energy < hungry
    choose: { north: -known_food.dy, east: known_food.dx, south: known_food.dy, west: -known_food.dx }
    why: I am hungry, so I go where I last saw or heard of food.
  - when: energy < hungry
    choose: { north: -horizon.dy, east: horizon.dx, south: horizon.dy, west: -horizon.dx }
    why: I am hungry and know of no food, so I explore.
  - when: rival and boldness > 0.4 and energy > 100 - 55 * boldness and (not free or rival.from_home < free.from_home + 10 * boldness - 7)
    choose:
      paint: not rival.distance and 1
      north: -rival.dy
      east: rival.dx
      south: rival.dy
      west: -rival.dx
    why: A rival's land lies near my home, and I am strong and bold enough to take it.
  - when: free and not free.distance
    do: paint
    why: This cell is free, and the best placed to round out my land.
  - when: free
    choose: { north: -free.dy, east: free.dx, south: free.dy, west: -free.dx }
    why: There is a free cell toward home.
  - choose: { north: -horizon.dy, east: horizon.dx, south: horizon.dy, west: -horizon.dx }
    why: There is nothing to claim here, so I roam.
