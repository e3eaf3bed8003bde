"""This module reports a mistake in mkdocs.yml at its line.

MkDocs hands over settings without their lines, so each is found again by its words.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import yaml

from site_build.faults import BuildError


class SettingError(BuildError):
    def __init__(self, message: str, *words: str) -> None:
        """`words` are the keys and values that lead to the mistake, in the order that they are written."""
        super().__init__(message)
        self.words = words


@contextmanager
def located_in(file: Path) -> Iterator[None]:
    """Turn a SettingError raised inside the block into a BuildError that gives its line in this file."""
    try:
        yield
    except SettingError as error:
        raise BuildError(f"{file}:{_line_of(file, ('plugins', 'tableside', *error.words))}: {error}") from error


def _line_of(file: Path, words: tuple[str, ...]) -> int:
    """Return the line of the last of the words that is found. Some may not be, as a setting can be inherited."""
    line = 0
    with suppress(OSError, yaml.YAMLError):
        scalars = (token for token in yaml.scan(file.read_bytes()) if isinstance(token, yaml.ScalarToken))
        for word in words:
            line = next((token.start_mark.line for token in scalars if token.value == word), line)
    return line + 1
