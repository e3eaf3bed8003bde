"""This module holds the parts of an answer. A calculator yields them in the order in which a player should see them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules_core.figures import Number, figure, percent
from rules_core.working import Rule, Standing

Point = tuple[float, float]


class Value:
    """A value is a named number or truth. `text` replaces the usual way to write it. A `minor` one is smaller."""

    def __init__(
        self, name: str, value: Number | float, label: str, *, unit: str = "", text: str = "", minor: bool = False
    ) -> None:
        if not isinstance(value, Number | float):
            raise TypeError(f"the value {name} must be a number or a bool, not {type(value).__name__}")
        self.name = name
        self.value = value
        self.label = label
        self.minor = minor
        usual = ("Yes" if value else "No") if isinstance(value, bool) else figure(value)
        self.text = text or f"{usual} {unit}".rstrip()

    @property
    def json(self) -> int | float:
        if isinstance(self.value, Fraction):
            return self.value.numerator if self.value.denominator == 1 else float(self.value)
        return self.value


class Chance(Value):
    """A chance is a value from 0 to 1, which is written as a percentage."""

    def __init__(self, name: str, value: Number | float, label: str, *, minor: bool = False) -> None:
        super().__init__(name, value, label, text=percent(value), minor=minor)


class Remark(NamedTuple):
    """A remark is a sentence beside the values, such as a verdict or a warning. It may link to a rule."""

    text: str
    standing: Standing = Standing.PRINTED
    rule: Rule[..., Any] | None = None


class Grid(NamedTuple):
    """A grid is a small table. `marked` is the place of the row to highlight."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Number]]
    marked: int | None = None


class Faces(NamedTuple):
    """This part shows dice as they fell, each with whether it counts."""

    label: str
    faces: Sequence[tuple[int, bool]]


class Bars(NamedTuple):
    """This part is a bar chart. Each bar has a label, a height, and whether it is highlighted."""

    description: str
    bars: Sequence[tuple[str, float, bool]]


class Sketch(NamedTuple):
    """A sketch is a drawing of lines and labels. Both axes run from 0 to 1, and y points up."""

    description: str
    lines: Sequence[Sequence[Point]]
    labels: Sequence[tuple[Point, str]] = ()


class Prose:
    """Prose is text that writes its own HTML. Its kinds are in `calculators.data`, which few books need."""

    def __init__(self, name: str, label: str, text: str) -> None:
        self.name, self.label, self.text = name, label, text

    def html(self, links: Any) -> str:
        raise NotImplementedError


Part = Value | Remark | Grid | Faces | Bars | Sketch | Prose
Answer = Iterable[Part]
