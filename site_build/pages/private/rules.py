"""Which of a book's pages and files are private, and why."""

from collections.abc import Mapping
from pathlib import Path

from site_build.pages.private.hugo import hugo_rules
from site_build.pages.private.jekyll import jekyll_rules
from site_build.pages.private.site_settings import FrontMatter, Rule
from site_build.project.private_marks import why_marked

_DRAFTS_FOLDER = Rule(lambda name, meta: "_drafts" in name.lower().split("/"), "it is in a folder named `_drafts`")


class Privacy:
    """Judges the files of one folder by their names in it."""

    def __init__(
        self, folder: Path, files: Mapping[str, Path], pages: Mapping[str, FrontMatter], top: str, front_page: str
    ) -> None:
        """`files` are those that are not pages, and `top` is the folder that holds all of the pages.

        Raises BuildError if a settings file cannot be read.
        """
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
        return next((rule.why for rule in self._rules if not rule.is_for_pages_only and rule.hides(name, {})), "")
