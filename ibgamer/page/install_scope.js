// The shims that windows and workers have in common.

import { generator, installChance } from "./time/random.js";
import { installSuspects } from "./time/nondeterminism.js";
import { installDates } from "./time/dates.js";
import { installImports } from "./time/imports.js";
import { installLoads } from "./time/loads.js";
import { installPorts } from "./time/messages.js";
import { installTimers } from "./time/timers.js";
import { keepBuiltIns } from "./windows/windows.js";
import { installWorkers } from "./windows/workers.js";

/** Each scope has a `stream` of chance to itself, since scopes that load side by side draw in no fixed order. */
export function installScope(win, seed, stream) {
  keepBuiltIns(win);
  installTimers(win);
  installDates(win);
  installChance(win, generator(seed, stream));
  installLoads(win);
  installImports(win);
  installPorts(win);
  installWorkers(win, seed, stream);
  installSuspects(win);
}
