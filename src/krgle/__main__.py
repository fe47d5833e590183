import sys

from krgle.cli import main

sys.exit(main())
