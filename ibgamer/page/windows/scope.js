// The shims that windows and workers have in common.

import { generator, installRandom } from "../time/random.js";
import { installNondeterminism } from "../time/nondeterminism.js";
import { installDates } from "../time/dates.js";
import { installRewrites } from "../time/rewrites.js";
import { installLoads } from "../time/loads.js";
import { installPorts } from "../time/messages.js";
import { installTimers } from "../time/timers.js";
import { refusePermissions } from "../containment/permissions.js";
import { installMachine } from "./machine.js";
import { keepBuiltIns } from "./windows.js";
import { installWorkers } from "./workers.js";

/** Each scope has a `stream` of random numbers to itself, since scopes that load side by side draw in no fixed order. */
export function installScope(win, seed, stream) {
  keepBuiltIns(win);
  refusePermissions(win);
  installMachine(win);
  installTimers(win);
  installDates(win);
  installRandom(win, generator(seed, stream));
  installLoads(win);
  installRewrites(win);
  installPorts(win);
  installWorkers(win, seed, stream);
  installNondeterminism(win);
}
