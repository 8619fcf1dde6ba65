params:
  prey_cells: { value: 8, min: 0, max: 14 }
  risk_cells: { value: 60, min: 10, max: 150 }
  idle_cells: { value: 0.7, min: 0, max: 3 }
  fading: { value: 0.8, min: 0.5, max: 1 }
  berth: { value: 1.8, min: 1.2, max: 2.5 }
  bite: { value: 1.3, min: 0.8, max: 2 }
  haste: { value: 0.02, min: 0, max: 0.06 }
  aiming: { value: 0.7, min: 0, max: 1 }
rules:
  - choose:
      up: prey_cells * up.prey - risk_cells * up.risk - up.detour_cells - idle_cells * up.idled
      down: prey_cells * down.prey - risk_cells * down.risk - down.detour_cells - idle_cells * down.idled
      left: prey_cells * left.prey - risk_cells * left.risk - left.detour_cells - idle_cells * left.idled
      right: prey_cells * right.prey - risk_cells * right.risk - right.detour_cells - idle_cells * right.idled
    why: Keep to the short route, but go some cells out of the way for a blue ghost, and many to avoid any other.
