"""`python build.py` builds the site, and `python build.py serve` also serves it."""

import sys

from metrics_core.cli import main

if __name__ == "__main__":
    arguments = sys.argv[1:]
    sys.exit(main(arguments if arguments[:1] in (["build"], ["serve"]) else ["build", *arguments]))
