"""This module says which of a book's pages and files are private, and why."""

import re
from collections.abc import Mapping
from pathlib import Path

from site_build.pages.private.hugo import hugo_rules
from site_build.pages.private.jekyll import jekyll_rules
from site_build.pages.private.site_settings import FrontMatter, Rule
from site_build.pages.secrets.marks import SECRET_MARK
from site_build.pages.secrets.slips import has_slip
from site_build.project.decoding import decode
from site_build.project.private_marks import why_marked
from site_build.project.spreadsheets import is_spreadsheet

HAS_MARKS = "it has a secret or a comment, which only a page can hide. Move its table into a page"
_DRAFTS_FOLDER = Rule(lambda name, meta: "_drafts" in name.lower().split("/"), "it is in a folder named `_drafts`")


class Privacy:
    """This judges which of the files in one folder are private, given their names in it."""

    def __init__(
        self, folder: Path, files: Mapping[str, Path], pages: Mapping[str, FrontMatter], top: str, front_page: str
    ) -> None:
        """Read the rules of a folder. Raises BuildError if a settings file cannot be read.

        `files` are those that are not pages, and `top` is the folder that holds all of the pages.
        """
        self._files = files
        self._rules = [
            _DRAFTS_FOLDER,
            *jekyll_rules(files, front_page),
            *hugo_rules(files, pages, folder, top.rstrip("/")),
        ]

    def of_page(self, name: str, meta: FrontMatter) -> str:
        """Return why a page is private, or nothing if it is public."""
        return why_marked(meta) or next((rule.why for rule in self._rules if rule.hides(name, meta)), "")

    def of_file(self, name: str) -> str:
        """Return why a file that is not a page is private, or nothing if it may be published."""
        why = next((rule.why for rule in self._rules if not rule.is_for_pages_only and rule.hides(name, {})), "")
        return why or (HAS_MARKS if name in self._files and _is_marked_spreadsheet(self._files[name]) else "")


def _is_marked_spreadsheet(file: Path) -> bool:
    """Say whether a file is a spreadsheet with a secret's mark or a comment in it.

    Its cells are plain text, and it may be published as a download, so it cannot keep a secret.
    """
    if not is_spreadsheet(file.name):
        return False
    try:
        text = decode(file.read_bytes())[0]
    except (OSError, UnicodeError):
        return False  # It is reported if a page asks for it.
    return bool(SECRET_MARK.search(text) or has_slip(text) or re.search("%%.*%%|<!--", text))
