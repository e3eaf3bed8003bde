"""This module holds the units that a field accepts. Each book brings its own, since the engine knows no hex or Mach."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction

from rules_core.figures import Number, figure


@dataclass(frozen=True, eq=False)
class Units:
    """These are the units of one field. Its `symbol` follows a number that is shown.

    `after` and `before` give the size of each word that may follow or precede a number, in lower case.

    `refused` gives the message for a word that belongs to another kind of field, unless it stands where this one
    accepts it (`2m`, but not `m2`). `coarse` says that nobody means thousandths of this unit, so that `1.500` is 1,500
    even in a field that takes fractions.
    """

    symbol: str = ""
    _: KW_ONLY
    after: Mapping[str, Number] = field(default_factory=dict)
    before: Mapping[str, Number] = field(default_factory=dict)
    refused: Mapping[str, str] = field(default_factory=dict)
    coarse: bool = False

    @classmethod
    def named(cls, symbol: str, *words: str) -> "Units":
        """Make one unit that has several spellings, as in `Units.named("dice", "die", "d", "d6")`."""
        return cls(symbol, after=dict.fromkeys((symbol.lower(), *words), 1))

    def write(self, number: Number) -> str:
        if self is PERCENT:
            return f"{figure(number * 100, 4)}%"
        return f"{figure(number, 4)} {self._singular() if number == 1 else self.symbol}".rstrip()

    def _singular(self) -> str:
        """Return the symbol without its plural ending, if that is one of its spellings."""
        guesses = (self.symbol.removesuffix("s"), self.symbol.removesuffix("es"), self.symbol.replace("dice", "die"))
        return next(
            (word for word in guesses if word != self.symbol and self.after.get(word.lower()) == 1), self.symbol
        )


PLAIN = Units()
PERCENT = Units("%", after=dict.fromkeys(("%", "percent", "per cent", "pc"), Fraction(1, 100)))
"""These units read a chance from 0 to 1, typed as `80%`, `80` or `0.8`."""
