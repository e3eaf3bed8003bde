"""`new` and `import` share these functions, as each starts a folder and then says how to see it."""

import shlex
import subprocess
import sys
from pathlib import Path

from site_build.faults import BuildError


def is_empty(folder: Path) -> bool:
    """Return whether the folder is missing, or holds only hidden files such as .git and .venv."""
    return not (folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()))


def require_empty(folder: Path) -> None:
    if not is_empty(folder):
        raise BuildError(f"{folder} is not empty, so it is left alone. Give a new folder")


def how_to_see(folder: Path) -> str:
    """Return a line that gives the command to serve the folder, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"To see it: {join(['tableside', 'serve', str(folder)])}"
