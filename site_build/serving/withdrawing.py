"""This module decides whether the last good site may stay up after a failed build."""

from collections.abc import Iterable
from pathlib import Path

from site_build.faults import BuildError
from site_build.pages.reading.books import read_page
from site_build.project.folder import is_markdown
from site_build.project.private_marks import why_marked

_SETTINGS = (".yml", ".yaml", ".toml", ".json")


def may_hide_more(changed: Iterable[Path]) -> bool:
    """Say whether these changes may have made private something that the last good site shows."""
    return any(map(_may_hide, changed))


def _may_hide(file: Path) -> bool:
    if not is_markdown(file.name):
        return file.suffix.lower() in _SETTINGS and file.name != "mkdocs.yml"
    if not file.is_file():
        return True  # It may have been moved to a private folder.
    try:
        tokens = read_page(file, [], is_plain=True, drafts=False)
    except BuildError:
        return True
    front = tokens[0].meta if tokens and tokens[0].type == "front_matter" else {}
    return bool(why_marked(front)) or "cascade" in front or any(token.type == "taken" for token in tokens)
