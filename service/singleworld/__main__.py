import sys

from singleworld.cli import main

sys.exit(main())
