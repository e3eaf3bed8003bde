"""Settings for a plain folder of Markdown, or one file, from what it says of itself."""

from pathlib import Path

from site_build.faults import BuildError
from site_build.settings import DICE, Book, Settings, config_of, from_project


def from_folder(source: Path, title: str = "", dice: str = "") -> Settings:
    if not source.exists():
        raise BuildError(f"There is no folder or file {source}")
    folder, only = (source, "") if source.is_dir() else (source.parent, source.name)
    book = Book("book", title or source.resolve().stem, folder, "", is_plain=True, only=only)
    return Settings((book, DICE))


def settings_of(source: Path, title: str = "", dice: str = "") -> Settings:
    """Of a project, a plain folder or one file."""
    if not (file := config_of(source)):
        return from_folder(source, title, dice)
    if title or dice:
        raise BuildError(f"--title and --dice are for plain Markdown. Give a book its `title` and `dice` in {file}")
    return from_project(file)
