"""This module lets `python -m site_build` run the `tableside` command."""

import sys

from site_build.command import main

sys.exit(main())
