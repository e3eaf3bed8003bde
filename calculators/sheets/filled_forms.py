"""This module reads the texts in a character's or a fighter's form as a record, and writes a record back as texts.

A form is read forgivingly: a field at fault is left out, and spoils no other.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from calculators.fields import Choice, Field, Filling, Flag, Quantity, Record, Rows, is_blank
from calculators.language import Language
from rules_core.errors import InputError
from rules_core.names import slug

Inputs = Mapping[str, str]
"""These are texts as they were typed, by paths such as `powers.0.dice`."""


class FilledForm(Filling):
    """This holds the `record` that is read from a form, which may be unfinished. Unknown inputs are passed over."""

    def __init__(self, form: Record, inputs: Inputs, language: Language) -> None:
        super().__init__(language)
        self._inputs = inputs
        self.left_out: list[str] = []
        """This has the label of each field that holds something unreadable."""
        self.record: Any = self._record(form, "")

    def _record(self, form: Record, prefix: str) -> object:
        """Read the record under a prefix. It is None if a member that has no default cannot be read."""
        menu = next((self._inputs.get(prefix + each.name, "") for each in form.fields if isinstance(each, Choice)), "")
        members = {}
        for field in form.fields:
            path = prefix + field.name
            if field.optional:
                members[field.name] = field.default
            if field.shown_for and slug(menu) not in field.shown_for:
                continue
            try:
                members[field.name] = self._member(field, path)
            except InputError as error:
                error.field = path
                self.errors.append(error)
                if not is_blank(typed := self._inputs.get(path)):
                    # A menu can hold only what it once offered, so the row has gone from the book.
                    is_gone = isinstance(field, Choice)
                    self.left_out.append(
                        f"{field.label} “{str(typed)[:80]}”, which is not listed" if is_gone else field.label
                    )
        return form.kind(**members) if len(members) == len(form.fields) else None

    def _member(self, field: Field, path: str) -> object:
        if isinstance(field, Rows):
            rows = {place: self._record(field, f"{path}.{place}.") for place in self._filled_rows(field, path)}
            self.row_places[path] = [place for place, row in rows.items() if row is not None]
            return tuple(rows[place] for place in self.row_places[path])
        if isinstance(field, Record):
            return self._record(field, f"{path}.") or field.default
        return field.read_or_default(self._inputs.get(path), path, self)

    def _filled_rows(self, field: Rows, path: str) -> list[str]:
        steps = {
            name[len(path) + 1 :].partition(".")[0]
            for name, text in self._inputs.items()
            if name.startswith(f"{path}.") and not is_blank(text)
        }
        places = [place for place in map(str, range(field.most)) if place in steps]
        if len(places) < len(steps):
            self.left_out.append(f"{field.label} past the first {field.most}")
        return places


def filled_form(form: Record, inputs: Inputs, language: Language) -> FilledForm:
    """Read a form, or give the last reading of the same texts, which the caller must not change.

    Each message carries the whole fight, and one change to it leaves most of its fighters as they were.
    """
    return _remembered(form, tuple(inputs.items()), language)


@lru_cache(maxsize=1024)
def _remembered(form: Record, inputs: tuple[tuple[str, str], ...], language: Language) -> FilledForm:
    return FilledForm(form, dict(inputs), language)


def written(fields: Sequence[Field], record: object, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield each path and text of a record as it would be typed. A field at its default is left out."""
    for field in fields:
        path, value = prefix + field.name, getattr(record, field.name)
        if value is None or (field.optional and value == field.default):
            continue
        match field:
            case Rows():
                for place, row in enumerate(value):
                    yield from written(field.fields, row, f"{path}.{place}.")
            case Record():
                yield from written(field.fields, value, f"{path}.")
            case Choice():
                yield path, next(option.key for option in (*field.options, *field.struck) if option.value == value)
            case Flag():
                yield path, str(value).lower()
            case Quantity():
                yield path, ", ".join(str(Fraction(str(each))) for each in (value if field.series else [value]))
            case _:
                yield path, str(value)


def changes(form: Record, inputs: Inputs, filled: FilledForm, record: object) -> dict[str, str]:
    """Return the texts that turn a filled form into this record, with "" for each that is to be cleared.

    The fields that do not change are left out, so that they stay as they were typed.
    """
    changed = [field for field in form.fields if getattr(record, field.name) != getattr(filled.record, field.name)]
    for field in changed:
        # Writing a field afresh would lose whatever is half typed in it.
        if error := next((each for each in filled.errors if str(each.field).partition(".")[0] == field.name), None):
            raise InputError(f"First mend “{field.label}”: {error.message}", field=error.field)
        if isinstance(field, Rows) and len(getattr(record, field.name)) > field.most:
            raise InputError(f"“{field.label}” holds at most {field.most:,} rows.", field=field.name)
    names = {field.name for field in changed}
    return {path: "" for path in inputs if path.partition(".")[0] in names} | dict(written(changed, record))
