"""`python -m plopp_widget`, for where the `plopp` command is not on the PATH."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
