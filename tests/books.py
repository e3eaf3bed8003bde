"""What the bundled books declare."""

from site_build.settings import BUNDLED, from_project

DECLARED = from_project(BUNDLED).declarations()
