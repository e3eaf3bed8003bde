"""This module saves a book's files so that the folder gets all of them or none."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_UNFINISHED = ".tableside-import"
"""The files are first written in this subfolder. It is hidden, so if a crash leaves it, the folder still is empty."""


def save_whole(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the files into a new or empty folder. After any error or interrupt, the folder is as it was."""
    new_folders = [each for each in (folder, *folder.parents) if not each.exists()]
    unfinished = folder / _UNFINISHED
    names = sorted({path.partition("/")[0] for path in files})
    moved: list[Path] = []
    try:
        _remove(unfinished)
        for path, content in files.items():
            (unfinished / path).parent.mkdir(parents=True, exist_ok=True)
            (unfinished / path).write_bytes(content)
        for name in names:
            if (folder / name).exists():
                raise FileExistsError(0, f"{name} has appeared there meanwhile")
            moved.append(folder / name)
            (unfinished / name).rename(folder / name)
        unfinished.rmdir()
    except BaseException:
        for each in (*moved, unfinished):
            _remove(each)
        for each in new_folders:
            with suppress(OSError):
                each.rmdir()
        raise


def _remove(path: Path) -> None:
    """An error is passed over here, so that it does not take the place of the one that stopped the import."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
