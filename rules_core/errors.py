"""These errors tell apart the two ways to be wrong: in a player's input, and in an author's declaration."""

from collections.abc import Sequence


class InputError(ValueError):
    """The rules cannot answer this input, and the message says why in words for a player.

    `field` names the input at fault. `unfinished` input could still become valid by typing on. `choices` are the
    unambiguous ways to type what was ambiguous.
    """

    def __init__(
        self, message: str, *, field: str | None = None, unfinished: bool = False, choices: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.unfinished = unfinished
        self.choices = tuple(choices)


class StruckError(InputError):
    """The question needs a row that a house rule has struck out."""


class DeclarationError(Exception):
    """A rule, table, ruling, example or calculator is declared wrongly."""
