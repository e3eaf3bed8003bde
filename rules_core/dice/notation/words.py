"""This module fills in rolls in which a word stands for a number, such as `1d8 + «Strength»`."""

import re
from collections.abc import Mapping

_WORD = re.compile(r"«([^«»]+)»")


def words_in(text: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(text)))


def filled(text: str, numbers: Mapping[str, int]) -> str:
    """Put each word's number in its place, so that `parse` can read the text."""
    return _WORD.sub(lambda word: f"({number})" if (number := numbers[word[1]]) < 0 else str(number), text)
