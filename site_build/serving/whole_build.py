"""This module runs an ordinary build in a new process, so that it knows nothing of any earlier one.

The process is given the project, a new folder, and the options for `build` as JSON. It prints what the build says, and
leaves the site in the folder, with its LastBuild beside it.
"""

import json
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from site_build.faults import BuildError
from site_build.serving.last_build import LastBuild

_SITE, _LAST_BUILD = "site", "last-build.pickle"


class WholeBuild:
    """This is the server's handle on the process, which starts at once."""

    def __init__(self, project: Path, folder: Path, options: Mapping[str, object]) -> None:
        self.folder, self.site = folder, folder / _SITE
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, project, folder, json.dumps(options)],
            env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def lines(self) -> Iterator[str]:
        """Yield each line that the build prints, until it ends."""
        with self._child:
            for line in filter(None, map(str.rstrip, self._child.stdout or ())):
                yield line.replace(str(self.site), "the site")

    @property
    def has_succeeded(self) -> bool:
        return self._child.returncode == 0

    def knowledge(self) -> LastBuild | None:
        """Return what the finished build knew, or None if its pages cannot be made one at a time."""
        last: LastBuild | None = pickle.loads((self.folder / _LAST_BUILD).read_bytes())
        return last

    def stop(self) -> None:
        self._child.kill()
        self._child.wait()


def _build(project: str, folder: str, options: str) -> None:
    from site_build.with_mkdocs.building import build  # The server has no need of all that this imports.

    logging.basicConfig(format="%(message)s", stream=sys.stdout)
    logging.getLogger("tableside").setLevel(logging.INFO)
    site = build(Path(project), Path(folder, _SITE), is_preview=True, **json.loads(options))
    Path(folder, _LAST_BUILD).write_bytes(pickle.dumps(LastBuild.of(site) if site else None))


if __name__ == "__main__":
    try:
        _build(*sys.argv[1:])
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(1)
