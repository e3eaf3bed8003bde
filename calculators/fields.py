"""This module holds the kinds of field in a form, each of which reads what was sent for it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from math import isfinite
from typing import Annotated, Any, NamedTuple

from calculators.language import UNSTATED, Language
from calculators.numbers import read_number
from calculators.units import PLAIN, Units
from rules_core.errors import InputError, StruckError
from rules_core.faces import check_faces, each_die, read_faces, read_percentile
from rules_core.figures import Number
from rules_core.names import slug
from rules_core.tables import Table

REQUIRED: Any = object()
REAL_DICE = "Rolled real dice?"
"""This names the group of fields for what real dice showed. It is the first group after the Roll button."""


class Filling:
    """A filling reads one form, and notes by each field's path how its number was understood, or why it was refused."""

    def __init__(self, language: Language = UNSTATED) -> None:
        self.decimal = language.decimal
        self.read_as: dict[str, str] = {}
        self.errors: list[InputError] = []
        self.has_seed = False
        self.has_real_dice = False
        self.row_places: dict[str, list[str]] = {}
        self.struck: list[StruckError] = []
        """This has an error for each chosen row that a house rule has struck out. The row is read all the same."""

    def as_sent(self, path: str) -> str:
        """Turn a calculator's path to a row into the form's, which counts the blank rows too."""
        steps = path.split(".")
        for depth, step in enumerate(steps):
            places = self.row_places.get(".".join(steps[:depth]), ())
            if step.isdecimal() and int(step) < len(places):
                steps[depth] = places[int(step)]
        return ".".join(steps)

    def read(self, fields: Sequence["Field"], sent: Mapping[str, object], prefix: str = "") -> dict[str, object]:
        """Return the value of each field that can be read. The faults of the others are added to `errors`."""
        names = [each.name for each in fields]
        for stranger in sorted(sent.keys() - names):
            message = f"There is no input named “{stranger[:40]}”. The inputs are: {', '.join(names) or 'none'}."
            self.errors.append(InputError(message, field=prefix + stranger[:40]))
        values = {}
        for each in fields:
            if not is_blank(sent.get(each.name)):
                self.has_seed |= isinstance(each, RollButton)
                self.has_real_dice |= each.holds_dice
            try:
                values[each.name] = each.read_or_default(sent.get(each.name), prefix + each.name, self)
            except InputError as error:
                error.field = error.field or prefix + each.name
                self.errors.append(error)
        return values


def is_blank(sent: object) -> bool:
    if isinstance(sent, Mapping):
        return all(map(is_blank, sent.values()))
    if isinstance(sent, list | tuple):
        return all(map(is_blank, sent))
    return sent is None or (isinstance(sent, str) and not sent.strip())


@dataclass(frozen=True, eq=False)
class Field:
    """A field is one input of a form. Fields of one `group` fold away together, and a `kept` one is remembered.

    A field that holds `real_dice`, as each in the group REAL_DICE does, is emptied by Roll.
    On a sheet, a field can be `shown_for` only some keys of the first menu in its record.
    """

    label: str = ""
    _: KW_ONLY
    hint: str = ""
    group: str = ""
    kept: bool = False
    real_dice: bool = False
    shown_for: tuple[str, ...] = ()
    # The members with `repr=False`, here and in the subclasses, are filled in from the signature.
    name: str = field(default="", repr=False)
    default: object = field(default=REQUIRED, repr=False)

    @property
    def control(self) -> str:
        """This is the name of the class in this module that the field is, or is derived from."""
        return next(kind.__name__ for kind in type(self).__mro__ if kind.__module__ == __name__)

    @property
    def optional(self) -> bool:
        return self.default is not REQUIRED

    @property
    def holds_dice(self) -> bool:
        return self.real_dice or self.group == REAL_DICE

    def read_or_default(self, sent: object, path: str, filling: Filling) -> object:
        if not is_blank(sent):
            return self.read(sent, path, filling)
        if self.optional:
            return self.default
        raise InputError(f"Fill in “{self.label}”.", unfinished=True)

    def read(self, sent: object, path: str, filling: Filling) -> object:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Field):
    """A quantity holds an `int`, a `Fraction`, or a tuple of either that is typed in one box.

    With `sides`, it is the total of real dice, which may be typed one by one. With `percentile`, `00` is 100.
    """

    least: Number = 0
    most: Number = 10**9
    units: Units = PLAIN
    percentile: bool = False
    sides: int = 0
    kind: Callable[[Fraction], object] = field(default=int, repr=False)
    series: bool = field(default=False, repr=False)

    MOST_IN_SERIES = 200

    @property
    def holds_dice(self) -> bool:
        return bool(self.sides) or super().holds_dice

    def read(self, sent: object, path: str, filling: Filling) -> object:
        if (self.sides or self.percentile) and not self.series and (words := each_die(_listed(sent))):
            total = read_percentile(words) if self.percentile else read_faces(words, self.sides)
            if self.most == self.least * self.sides:
                check_faces(total, int(self.least))
            filling.read_as[path] = self.units.write(self._number(total))
            return total
        items: Sequence[object] = [sent]
        if self.series:
            items = sent if isinstance(sent, list | tuple) else re.findall(r"[^\s,;]+", str(sent))
            if not 0 < len(items) <= self.MOST_IN_SERIES:
                raise InputError(f"Give from 1 to {self.MOST_IN_SERIES} numbers.", unfinished=not items)
        numbers = [self._number(item, filling.decimal) for item in items]
        filling.read_as[path] = "; ".join(map(self.units.write, numbers))
        return tuple(map(self.kind, numbers)) if self.series else self.kind(numbers[0])

    def _number(self, sent: object, decimal: str = "") -> Fraction:
        if isinstance(sent, str):
            is_hundred = self.percentile and sent.strip() == "00"
            number = (
                Fraction(100)
                if is_hundred
                else read_number(sent, self._typed_units(), whole=self.kind is int, decimal=decimal)
            )
        elif isinstance(sent, float) and isfinite(sent):
            number = Fraction(str(sent))
        elif isinstance(sent, Number) and not isinstance(sent, bool):
            number = Fraction(sent)
        else:
            raise InputError("Give a number.")
        if number < self.least:
            raise InputError(f"Too low: {self._range()}.")
        if number > self.most:
            raise InputError(f"Too high: {self._range()}.")
        if self.kind is int and number.denominator != 1:
            raise InputError(f"Give a whole number, not {self.units.write(number)}.")
        return number

    def _typed_units(self) -> Units:
        """Return the units that may be typed. With none, a field takes “points” and the last word of its label."""
        if self.units is not PLAIN:
            return self.units
        # Only a word of letters counts, or `1d100` under “Your d100” would be read as 1.
        words = [word for word in ("points", "pts", *self.label.lower().split()[-1:]) if word.isalpha()]
        return Units(after={word.removesuffix("s") + end: 1 for word in words if len(word) > 2 for end in ("", "s")})

    def _range(self) -> str:
        return f"use {self.units.write(self.least)} to {self.units.write(self.most)}"


def _listed(sent: object) -> str:
    return " ".join(map(str, sent)) if isinstance(sent, list | tuple) else sent if isinstance(sent, str) else ""


@dataclass(frozen=True, eq=False)
class Flag(Field):
    """A flag holds a `bool`, and is drawn as a tick box."""

    def read(self, sent: object, path: str, filling: Filling) -> bool:
        word = str(sent).strip().lower()
        if word not in ("true", "yes", "y", "on", "1", "false", "no", "n", "off", "0"):
            raise InputError("Give yes or no.")
        return word in ("true", "yes", "y", "on", "1")


class Option(NamedTuple):
    """An option of a menu is sent as its `key`, shown as its `label`, and given to the function as its `value`."""

    key: str
    label: str
    value: object


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Field):
    """A choice holds a member of an Enum, one of a Literal's values, or one `of` a table's rows or a tuple's words."""

    of: Table[Any] | tuple[str, ...] | None = None
    options: tuple[Option, ...] = field(default=(), repr=False)
    struck: tuple[Option, ...] = field(default=(), repr=False)

    def read(self, sent: object, path: str, filling: Filling) -> object:
        wanted = _letters(str(sent)[:200])
        for spelling in (lambda o: o.key == sent, lambda o: wanted in (_letters(o.key), _letters(o.label))):
            if option := next(filter(spelling, self.options), None):
                return option.value
        for option in (option for option in self.struck if wanted == _letters(option.key)):
            filling.struck.append(StruckError(f"{option.label} is struck out by a house rule.", field=path))
            return option.value
        if self.default is None and wanted == "none":
            return None
        raise InputError(f"Choose one of: {', '.join(option.key for option in self.options)}.")


def _letters(words: str) -> str:
    return slug(words).replace("-", "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Field):
    """A text field holds a `str`, without the spaces at its ends."""

    longest: int = 200
    lines: int = 1

    def read(self, sent: object, path: str, filling: Filling) -> str:
        if isinstance(sent, bool) or not isinstance(sent, str | int):
            raise InputError("Give text.")
        if len(text := str(sent).strip()) > self.longest:
            raise InputError(f"That is too long: use at most {self.longest:,} characters.")
        return text


@dataclass(frozen=True, eq=False)
class RollButton(Field):
    """This button sends a fresh seed on each press, so that a calculator that rolls is still a pure function."""

    def read(self, sent: object, path: str, filling: Filling) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", seed := str(sent).strip()):
            raise InputError("A seed is a whole number of up to 20 digits.")
        return int(seed)


Seed = Annotated[int | None, RollButton("Roll")]


@dataclass(frozen=True, eq=False, kw_only=True)
class Record(Field):
    """A record holds a dataclass or NamedTuple, whose members are fields too."""

    kind: Callable[..., object] = field(default=dict, repr=False)
    fields: tuple[Field, ...] = field(default=(), repr=False)

    def read(self, sent: object, path: str, filling: Filling) -> object:
        if not isinstance(sent, Mapping):
            raise InputError(f"Give an object with: {', '.join(each.name for each in self.fields)}.")
        faults = len(filling.errors)
        members = filling.read(self.fields, sent, f"{path}.")
        return self.kind(**members) if len(filling.errors) == faults else None

    def read_or_default(self, sent: object, path: str, filling: Filling) -> object:
        # A required record that is left blank is still read, so that each missing member is named.
        sent = {} if sent is None else sent
        return self.default if self.optional and is_blank(sent) else self.read(sent, path, filling)


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Record):
    """This field holds a tuple of records, and `each` is the word for one. A wholly blank row is passed over."""

    each: str = "row"
    most: int = 50

    def read(self, sent: object, path: str, filling: Filling) -> object:
        rows = sent if isinstance(sent, Mapping) else dict(enumerate(sent)) if isinstance(sent, list | tuple) else None
        if rows is None or not all(re.fullmatch(r"[0-9]{1,6}", str(place)) for place in rows):
            raise InputError("Give a list.")
        if len(rows) > self.most:
            raise InputError(f"Too many: use at most {self.most}.")
        filled = [place for place in sorted(rows, key=int) if not is_blank(rows[place])]
        filling.row_places[path] = list(map(str, filled))
        return tuple(Record.read(self, rows[place], f"{path}.{place}", filling) for place in filled)

    read_or_default = Field.read_or_default


def nested(inputs: Mapping[str, object]) -> dict[str, Any]:
    """Turn a form's flat names (`phases.0.dice`) into nested objects."""
    tree: dict[str, Any] = {}
    for path, sent in inputs.items():
        *branches, leaf = path.split(".", 8)
        node = tree
        for branch in branches:
            node = node.setdefault(branch, {})
            if not isinstance(node, dict):
                break
        if not isinstance(node, dict) or leaf in node:
            raise InputError("This input is given twice.", field=path[:80])
        node[leaf] = dict(sent) if isinstance(sent, Mapping) else sent
    return tree


def flattened(inputs: Mapping[Any, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Turn nested inputs into the names and texts of a form's controls."""
    for name, sent in inputs.items():
        path = f"{prefix}{name}"
        if isinstance(sent, list | tuple) and not any(isinstance(item, Mapping) for item in sent):
            yield path, ", ".join(map(_as_typed, sent))
        elif isinstance(sent, list | tuple | Mapping):
            yield from flattened(sent if isinstance(sent, Mapping) else dict(enumerate(sent)), f"{path}.")
        elif sent is not None:
            yield path, _as_typed(sent)


def _as_typed(sent: object) -> str:
    if isinstance(sent, bool):
        return str(sent).lower()
    if isinstance(sent, float) and re.fullmatch(r"-?\d+\.\d{3}", str(sent)):
        return f"{sent}0"  # With only three decimals, some languages would read the point as a mark for thousands.
    return str(sent)
