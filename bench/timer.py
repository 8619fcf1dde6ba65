"""Times episodes for another process. It runs in this checkout or a released one, so that both are timed in one run.

Each line of standard input is a JSON request, and is answered by a line with the seconds taken and the digest.
"""

import json
import sys
import time
from importlib import import_module
from importlib.util import find_spec

from ibgamer.runtime import Job, Options, Pool, make_plan

_REGISTRY = next(name for name in ("ibgamer.library.registry", "ibgamer.library.shelf") if find_spec(name))


def main() -> None:
    with Pool(Options.from_settings(workers=1)) as pool:
        plan = make_plan(import_module(_REGISTRY).find_game(sys.argv[1]))
        for line in sys.stdin:
            request, began = json.loads(line), time.perf_counter()
            session = pool.session(Job(plan, request["seed"]))
            session.run(request["decisions"])
            print(json.dumps([time.perf_counter() - began, session.result().digest]), flush=True)


main()
