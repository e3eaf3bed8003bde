"""`tableside new` writes a small working project to start from, or makes a project of a folder of Markdown."""

import argparse
import json
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from site_build.command.house_rules_project import layer_files
from site_build.command.new_folder import how_to_see, is_empty, require_empty
from site_build.faults import BuildError
from site_build.project.settings import config_of

if TYPE_CHECKING:
    from argparse import _SubParsersAction

_STARTER = Path(__file__).parents[1] / "project" / "starter"
_ADOPTED = """\
site_name: {title}
docs_dir: {extras} # for what is no part of the book, such as a CNAME file or a stylesheet

theme:
  name: material

plugins:
  - tableside:
      books:
        - id: {id}
{own}\
          folder: . # read as a plain folder: its HTML is cleaned, and its faults do not stop the build
          pages: . # at the root of the site
          # module: rules.py # the book's own rules and calculators
"""


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "new",
        help="start a project of your own",
        description="Write a small project with a chapter, a table, a calculator and a generator, and no Python. "
        "Or make a project of a folder of Markdown, whose files stay as they are.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or one that holds a book")
    about = "start house rules over one of our books, by its id, or over a folder of Markdown"
    parser.add_argument("--amend", metavar="BOOK", help=about)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    try:
        if options.amend:
            require_empty(folder)
            made = layer_files(options.amend, folder)
        else:
            made = _starter() if is_empty(folder) else _adopting(folder)
        files = {folder / name: content for name, content in made.items()}
        for file, content in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    except OSError as error:
        raise BuildError(f"The project could not be written to {folder}: {error.strerror}") from error
    print(*sorted(files), f"\n{how_to_see(folder)}", sep="\n")
    return 0


def _starter() -> dict[Path, bytes]:
    sources = (file for file in _STARTER.rglob("*") if file.suffix in (".md", ".yml"))
    return {file.relative_to(_STARTER): file.read_bytes() for file in sources}


def _adopting(folder: Path) -> dict[Path, bytes]:
    """Return the files that make a project of a folder of Markdown, which is then read just as it was without them."""
    from site_build.pages.reading.plain import plain_settings

    if file := config_of(folder):
        raise BuildError(f"{folder} is a project already, so it is left alone. Its settings are in {file}")
    book = plain_settings(folder, "", "").books[0]
    extras = next(name for name in (f"site-extras{'-2' * more}" for more in count()) if not (folder / name).exists())
    given = {"title": book.title, "dice": book.dice.names, "lang": book.lang}
    quoted = {name: json.dumps(value, ensure_ascii=False) for name, value in given.items() if value}
    own = "".join(f"          {name}: {value}\n" for name, value in quoted.items())
    config = _ADOPTED.format(title=quoted["title"], extras=extras, id=book.id, own=own)
    return {Path(extras, ".gitkeep"): b"", Path("mkdocs.yml"): config.encode()}
