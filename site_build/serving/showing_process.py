"""This module runs first showings in a process of their own, since they run the books' Python and may crash or hang.

The process is given the project, an empty folder, and the options for reading as JSON. It then reads the arguments of
one `FirstShowings.show` after another as pickles, and writes each result as one.
"""

import gc
import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from site_build.serving.last_build import LastBuild

Showing = dict[str, bytes | Path]
"""A showing is a page and the files that it may use, by path. It is empty if the page must wait for the whole build."""


class ShowingProcess:
    """This is the server's handle on the process."""

    def __init__(self, project: Path, empty: Path, options: Mapping[str, object]) -> None:
        self._asking = threading.Lock()
        self._is_warm = False
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, project, empty, json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # The whole build says all that there is to say.
        )

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def show(self, last: LastBuild, folder: Path, changed: Collection[Path], path: str) -> Showing:
        """Ask for a first showing, as `FirstShowings.show` describes it. It is empty if the process has stopped."""
        assert self._child.stdin and self._child.stdout
        with self._asking:
            try:
                pickle.dump((last, folder, changed, path), self._child.stdin)
                self._child.stdin.flush()
                showing: Showing = pickle.load(self._child.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                return {}
        return showing

    def warm_up(self, last: LastBuild, folder: Path) -> None:
        """Show some page once, since a process is slow the first time that it imports a module or loads a template."""
        if not self._is_warm:
            self._is_warm = True
            self.show(last, folder, [], next(iter(last.sources), ""))

    def stop(self) -> None:
        self._child.kill()
        self._child.wait()


def _answer(project: str, empty: str, options: str) -> None:
    from site_build.serving.first_showing import FirstShowings  # The server has no need of all that this imports.

    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A book's Python may print.
    gc.disable()  # Garbage is collected between showings, while nobody is waiting.
    showings = FirstShowings(Path(project), Path(empty), **json.loads(options))
    # Whatever goes wrong here will go wrong in the whole build too, which reports it.
    with suppress(Exception):
        showings.prepare()
    gc.collect()
    gc.freeze()  # The parsed pages would otherwise be searched at each collection.
    while True:
        arguments, showing = pickle.load(sys.stdin.buffer), {}
        with suppress(Exception):
            showing = showings.show(*arguments)
        pickle.dump(showing, answers)
        answers.flush()
        gc.collect()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, EOFError):
        _answer(*sys.argv[1:])
