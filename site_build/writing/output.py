"""This module replaces the output folder's site: only with a finished build, one at a time, and only in our files.

The folder's mark lists the files that we wrote. The old ones are moved out, the mark is changed, and only then are the
new ones moved in. So if the build is killed at any point, the next one knows every file of ours, and takes no other for
one.
"""

import json
import logging
import os
import posixpath
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from site_build.faults import BuildError
from site_build.offline.listing import LISTING, paths_under
from site_build.project.folder import OUTPUT_MARK

_LOCK, _SCRATCH = f"{OUTPUT_MARK}.lock", f"{OUTPUT_MARK}-build"


def mark_as_ours(folder: Path) -> None:
    """Record what the build wrote, so that the next one removes that and nothing else."""
    _write_mark(folder / OUTPUT_MARK, _files_in(folder))


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Give an empty folder to build in. If the block succeeds, what it holds replaces the last build in `folder`."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Give --out a folder")
    is_new = not folder.exists()
    # The scratch folder is inside, so that moving is a rename even when the output is a mount point. It is not from
    # mkdtemp, since on Windows what is made in such a folder stays its owner's alone.
    scratch = folder / _SCRATCH
    try:
        with _locked(folder):
            ours = _ours(folder)
            for left in folder.glob(f"{OUTPUT_MARK}-*"):
                shutil.rmtree(left, ignore_errors=True)
            try:
                (scratch / "old").mkdir(parents=True)
                (scratch / "new").mkdir()
                (scratch / ".gitignore").write_text("*", "utf-8")  # If a kill leaves this folder, it is not pushed.
                yield scratch / "new"
                _swap(folder, ours, scratch)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise BuildError(f"The site could not be written to {folder}: {error}") from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # This removes it only if it is empty, since another build may have filled it.


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system frees if the process dies."""
    lock = FileLock(folder / _LOCK)
    patience = 0  # The first try does not wait, so that any wait is announced.
    while not lock.is_locked:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(patience)
        except Timeout:
            logging.getLogger("tableside").info("Waiting for another build to finish with %s", folder)
            patience = -1
        except FileNotFoundError:
            if folder.exists() and not patience:
                raise
            patience = 0  # The other build failed, and removed the folder that it had made.
    try:
        yield
    finally:
        with suppress(OSError):  # On Windows, releasing removes it.
            (folder / _LOCK).unlink()
        lock.release()


def _files_in(folder: Path) -> set[str]:
    """Return the paths of all the files under a folder, except its mark."""
    return set(paths_under(folder)) - {OUTPUT_MARK}


def _ours(folder: Path) -> set[str]:
    """Return the paths of the files that the last build wrote. Raises BuildError if the folder is someone else's."""
    try:
        marked = {str(PurePosixPath(path)) for path in json.loads((folder / OUTPUT_MARK).read_bytes())}
    except (OSError, ValueError, TypeError):
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise BuildError(
                f"{folder} holds files that Tableside did not write, so it is left alone. Choose another with --out"
            ) from None
        return set()
    # A mark may name a whole folder. The site's list for offline use then says which files in it are ours.
    if whole := {path for path in marked if "/" not in path and (folder / path).is_dir()}:
        with suppress(OSError, ValueError, TypeError, KeyError):
            listed = json.loads((folder / LISTING).read_bytes())["files"]
            marked.update(path for path in listed if path.partition("/")[0] in whole)
    real = folder.resolve()
    inside = {path for path in set(map(posixpath.dirname, marked)) if (real / path).resolve().is_relative_to(real)}
    return {path for path in marked - whole if posixpath.dirname(path) in inside}


def _swap(folder: Path, ours: set[str], scratch: Path) -> None:
    """Put the new files in place of ours. If anything goes wrong, every move is undone."""
    done: list[tuple[Path, Path]] = []

    def move(source: Path, target: Path) -> None:
        source.replace(target)
        done.append((source, target))

    def mark(paths: Iterable[str]) -> None:
        _write_mark(scratch / OUTPUT_MARK, paths)
        (scratch / OUTPUT_MARK).replace(folder / OUTPUT_MARK)

    old, new = scratch / "old", scratch / "new"
    (new / OUTPUT_MARK).unlink(missing_ok=True)
    try:
        for number, path in enumerate(sorted(ours)):
            if (file := folder / path).is_file():
                move(file, old / str(number))
        _remove_emptied(folder, ours)
        # Only now is anything judged to be in the way, since many disks take `Inn` and `inn` for one name.
        moves = list(_moves(new, folder))
        mark(_files_in(new))
        for source, target in moves:
            move(source, target)
    except BaseException:
        for source, target in reversed(done):
            source.parent.mkdir(parents=True, exist_ok=True)
            target.replace(source)
        mark(ours)
        raise


def _remove_emptied(folder: Path, ours: set[str]) -> None:
    """Remove the folders that held our files, unless they hold someone else's."""
    inner = {path[:place] for path in ours for place, sign in enumerate(path) if sign == "/" and place}
    for path in sorted(inner, reverse=True):
        with suppress(OSError):
            (folder / path).rmdir()


def _moves(new: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Yield what to move where, so that `folder` gains all that `new` holds. Raises BuildError."""
    present = {entry.name.casefold(): entry for entry in folder.iterdir()}
    for source in sorted(new.iterdir()):
        target = folder / source.name
        if not os.path.lexists(target):
            yield source, target
        elif source.is_dir() and target.is_dir() and not target.is_symlink():
            spelled = present.get(source.name.casefold(), target)
            if spelled.name != target.name and spelled.samefile(target):
                spelled.rename(target)  # A host would tell the two spellings apart, though this disk does not.
            yield from _moves(source, target)
        else:
            raise BuildError(f"{target} is in the way, and Tableside did not write it. Move it, or use --out")


def _write_mark(file: Path, paths: Iterable[str]) -> None:
    file.write_text(json.dumps(sorted(paths)), "utf-8")
