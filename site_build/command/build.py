"""`tableside build` writes the site to a folder. The options that say which project to read, and how, are here too."""

import argparse
import logging
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from site_build.project.settings import default_project
from site_build.with_mkdocs.garbage import collect_garbage_seldom

if TYPE_CHECKING:
    from argparse import _SubParsersAction


def add_project(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "project",
        nargs="?",
        type=Path,
        default=default_project(),
        metavar="DIR",
        help="a project with mkdocs.yml, a plain folder of Markdown, or one file "
        "(default: this folder if it has mkdocs.yml, else the four bundled books)",
    )
    parser.add_argument("--drafts", action="store_true", help="the GM's edition, with what is secret or private")
    plain = parser.add_argument_group("for plain Markdown")
    plain.add_argument("--title", default="", help="the book's title (default: that of its first page)")
    plain.add_argument("--dice", default="", metavar="DIALECT", help="its dice dialect, such as plus-keeps-highest")
    plain.add_argument("--lang", default="", metavar="CODE", help="its language, such as de or ja")


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options that say how to read the project, as keyword arguments for a build."""
    return {"title": options.title, "dice": options.dice, "lang": options.lang, "drafts": options.drafts}


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("build", help="build the site", description="Build a site for any static host.")
    add_project(parser)
    parser.add_argument("--out", type=Path, default=Path("site"), metavar="DIR", help="where to write (default: site)")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    collect_garbage_seldom()  # This comes first, since the import makes many objects and no garbage.
    from site_build.with_mkdocs.building import build

    started = time.monotonic()
    build(options.project, options.out, **reading(options))
    logging.getLogger("tableside").info("Built %s in %.1f s", options.out, time.monotonic() - started)
    return 0
