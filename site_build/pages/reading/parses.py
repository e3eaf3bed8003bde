"""Parsed pages, kept from one build to the next while a site is served. Any other build keeps none.

Steps change tokens in place, so each build gets copies. Those are made beforehand, while the author is typing.
"""

from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markdown_it.token import Token

from site_build.pages.parser import parse


@dataclass
class _Parse:
    given: tuple[str, str]
    tokens: list[Token]
    faults: list[Any]
    spare: list[Token] | None = None


class Parses:
    def __init__(self) -> None:
        self.is_keeping = False
        self._kept: dict[Path, _Parse] = {}

    def parse(self, source: str, env: dict[str, Any], file: Path | None) -> list[Token]:
        """As the parser would, with the same `env["faults"]`."""
        if not (self.is_keeping and file):
            return _without_empty_texts(parse(source, env))
        given = source, repr(env)
        if (known := self._kept.get(file)) and known.given == given:
            env["faults"] = list(known.faults)
        else:
            known = self._kept[file] = _Parse(given, _without_empty_texts(parse(source, env)), list(env["faults"]))
        tokens, known.spare = known.spare or copied(known.tokens), None
        return tokens

    def by_file(self) -> dict[Path, list[Token]]:
        """As each was last read. These are not copies."""
        return {file: known.tokens for file, known in self._kept.items()}

    def prepare(self) -> None:
        """Forget the files that have gone, and copy the rest."""
        self._kept = {file: known for file, known in self._kept.items() if file.exists()}
        for known in self._kept.values():
            known.spare = known.spare or copied(known.tokens)


PARSES = Parses()


def _without_empty_texts(tokens: list[Token]) -> list[Token]:
    """Drop the empty texts that markdown-it leaves on each side of bold words."""
    for token in tokens:
        if token.children:
            token.children = _without_empty_texts(token.children)
    return [token for token in tokens if token.type != "text" or token.content or token.meta]


def copied(tokens: list[Token]) -> list[Token]:
    return [
        Token(
            each.type, each.tag, each.nesting, each.attrs.copy(), each.map and each.map.copy(), each.level,
            each.children if each.children is None else copied(each.children),
            each.content, each.markup, each.info, deepcopy(each.meta) if each.meta else {}, each.block, each.hidden,
        )
        for each in tokens
    ]  # fmt: skip
