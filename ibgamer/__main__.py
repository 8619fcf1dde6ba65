import sys

from ibgamer.cli import main

sys.exit(main())
