"""A worked example pins a calculator's results to the figures that the book prints."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from math import isclose
from typing import Protocol

from rules_core.errors import DeclarationError
from rules_core.names import checked_id
from rules_core.rulings import Ruling


class _Calculator(Protocol):
    id: str


@dataclass(frozen=True, eq=False)
class Example:
    """An example gives inputs for a calculator, and the values that the book prints for them.

    `story` is inline Markdown, in which `{name}` stands for the computed value of that name. Where the book is wrong,
    `erratum` pins our values beside its own and `why` gives the reason; `printed_as` words a wrong figure that the book
    gives in another unit. An example is computed under each ruling's first reading, or those in `rulings`, whatever a
    site's defaults are.
    """

    id: str
    calculator: _Calculator
    story: str
    _: KW_ONLY
    inputs: Mapping[str, object]
    printed: Mapping[str, float] = field(default_factory=dict)
    erratum: Mapping[str, float] = field(default_factory=dict)
    why: str = ""
    printed_as: Mapping[str, str] = field(default_factory=dict)
    rulings: Sequence[Ruling] = ()

    def __post_init__(self) -> None:
        checked_id(self.id)
        if not (self.printed or self.erratum):
            raise DeclarationError(f"example {self.id} pins no value: give `printed`")
        if bool(self.erratum) != bool(self.why):
            raise DeclarationError(f"example {self.id}: `erratum` and `why` go together")
        if agreed := [name for name, ours in self.erratum.items() if self.printed.get(name) == ours]:
            raise DeclarationError(f"example {self.id}: the erratum for {agreed[0]} is what the book prints")

    def drift(self, values: Mapping[str, float]) -> list[str]:
        """Return a line for each pinned value that the computed `values` lack or differ from."""
        return [
            f"{name} should be {pinned}, but is {values.get(name, 'missing')}"
            for name, pinned in {**self.printed, **self.erratum}.items()
            if name not in values or not isclose(values[name], pinned, rel_tol=1e-9)
        ]
