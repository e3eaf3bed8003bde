"""`calc` and `list` share this `--project` option, and the way to find what that project declares."""

import argparse
import sys
from pathlib import Path

from site_build.model import Site
from site_build.project.settings import BUNDLED, Settings, default_project


def add_project(parser: argparse.ArgumentParser) -> None:
    summary = "a project, or a folder or file of Markdown (default: this folder if it is a project, else our books)"
    parser.add_argument("--project", type=Path, metavar="PROJECT", help=summary)
    parser.add_argument("--drafts", action="store_true", help="the GM's edition, with what is secret or private")


def settings_in(options: argparse.Namespace) -> Settings:
    from site_build.with_mkdocs.projects import settings_of

    return settings_of(options.project or default_project(), drafts=options.drafts)


def declared_by(settings: Settings) -> Site:
    """Return a site that holds the books' declarations, and print any fault in their fences or examples."""
    # Our own books declare nothing in their pages, which take longer to read than an answer does.
    if all(book.folder.is_relative_to(BUNDLED / "docs") for book in settings.books):
        return Site(settings, settings.declarations())
    from site_build.pipeline import declared

    site = declared(settings)
    for fault in site.faults:
        if fault.kind in ("calculator", "generator", "drifting-example"):
            print(fault, file=sys.stderr)
    return site
