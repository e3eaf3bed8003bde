"""`tableside new --amend` writes these files: a project with a book, and a layer of house rules over it."""

import json
import os
from pathlib import Path

from site_build.faults import BuildError
from site_build.project.setting_errors import SettingError
from site_build.project.settings import bundled, config_of

_CONFIG = """\
site_name: {title}

theme:
  name: material

plugins:
  - tableside:
      books:
{book}
        - id: ours
          title: Our house rules
          amends: {id}
"""
_PAGE = """\
# Our house rules

This is how our table plays. [Everything that we have changed](changes.md) is on one page.

<!--
Give each house rule a heading that names the rule that it amends: the book's id, a dot, and the anchor in that rule's
address. Add how="replace" or how="strike" to the braces to put the book's words aside.

To change a figure, follow it with `::: amend TABLE` and a table of the rows and columns to change. End that line with
`add` or `remove` for whole rows. `tableside list --tables` shows each table.
The manual's House rules page has examples.
-->

## When the book is silent{amends}

The GM decides, and the decision is written down here.
"""


def layer_files(book: str, folder: Path) -> dict[Path, bytes]:
    """Return the new project's files, by their paths inside `folder`.

    `book` is the book to amend: the id of one of ours, or a folder of Markdown.
    """
    try:
        found, amends = bundled(book), f' {{amends="{book}.gaps"}}'
        entry = f"        - {book}"
    except SettingError as error:
        if not Path(book).is_dir():
            raise BuildError(f"{str(error).partition('. ')[0]}, or a folder of Markdown") from error
        if file := config_of(Path(book)):
            raise BuildError(
                f"{book} is a project. Add a book with `amends:` to {file}, as the manual shows"
            ) from error
        from site_build.pages.reading.plain import plain_settings

        found, amends = plain_settings(Path(book), "", "").books[0], ""
        if folder.resolve().is_relative_to(found.folder.resolve()):
            raise BuildError(f"{folder} is inside the book that it would amend. Give a folder beside it") from error
        given = {"title": found.title, "dice": found.dice.names, "folder": os.path.relpath(found.folder, folder)}
        lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in given.items() if value]
        entry = "\n          ".join([f"        - id: {found.id}", *lines])
    config = _CONFIG.format(
        title=json.dumps(f"{found.title} at our table", ensure_ascii=False), book=entry, id=found.id
    )
    return {Path("mkdocs.yml"): config.encode(), Path("docs/ours/index.md"): _PAGE.format(amends=amends).encode()}
