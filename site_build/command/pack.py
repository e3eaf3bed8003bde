"""`tableside pack` builds the site and writes it as a zip that works with no server."""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from site_build.command.build import add_project, reading

if TYPE_CHECKING:
    from argparse import _SubParsersAction


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "pack",
        help="write a zip that works with no server",
        description="Write the portable edition: unzip it and open index.html, with no server and no network. "
        "The same zip can be uploaded to a host such as itch.io.",
    )
    add_project(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.zip", help="the zip to write")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    from site_build.offline.portable import packing
    from site_build.with_mkdocs.building import build

    with packing(options.out) as folder:
        # With no server, a link to a folder would show a list of its files. itch.io refuses one.
        build(options.project, folder, is_packed=True, use_directory_urls=False, **reading(options))
    megabytes = options.out.stat().st_size / 1e6
    logging.getLogger("tableside").info("Packed %s (%.1f MB). Unzip it, and open index.html", options.out, megabytes)
    return 0
