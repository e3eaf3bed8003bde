import sys

from site_build.command import main

sys.exit(main())
