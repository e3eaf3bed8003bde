"""`tableside check` lists a book's faults, as an editor would, and builds nothing."""

import argparse
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

from rules_core import counted
from site_build.command.build import add_project, reading
from site_build.faults import BuildError, Fault

if TYPE_CHECKING:
    from argparse import _SubParsersAction

_PLACE = re.compile(r"(.+?):(\d+): (.*)", re.DOTALL)


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "check",
        help="list a book's faults",
        description="List broken links, faulty roll tables, drifting examples and anything that cannot be read, "
        "each with its file and line. Exits with 1 if there are any.",
    )
    add_project(parser)
    parser.add_argument("--json", action="store_true", help="print the faults as a JSON list")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    from site_build.with_mkdocs.checking import faults_of

    try:
        faults = faults_of(options.project, **reading(options))
    except BuildError as error:
        place = _PLACE.fullmatch(str(error))
        file, line, message = place.groups() if place else (str(options.project), "1", str(error))
        faults = [Fault(file, int(line), "cannot-build", message)]
    faults = [fault._replace(file=_from_here(fault.file)) for fault in faults]
    count = sum(1 for fault in faults if fault.kind != "draft")  # A draft is listed, but is as its author wants it.
    if options.json:
        print(json.dumps([fault._asdict() for fault in faults], ensure_ascii=False, indent=1))
    else:
        print(*faults, f"{counted(count, 'fault', 'faults')}." if count else "No faults.", sep="\n")
    return 1 if count else 0


def _from_here(file: str) -> str:
    """Return a file's path from the current folder, if it lies inside it."""
    path, here = Path(file), Path.cwd()
    return str(path.relative_to(here)) if path.is_relative_to(here) else file
