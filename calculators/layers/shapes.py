"""This module takes the rows of a table in Python apart into fields, and puts them together again."""

import re
from collections.abc import Mapping
from dataclasses import fields as dataclass_fields
from dataclasses import is_dataclass
from inspect import Parameter, signature
from typing import Any, get_type_hints

from calculators.layers.watching import Report, watched_kind
from rules_core.tables import Band, RangeTable, Table

_ENDS: dict[str, object] = {"low": int, "high": int | None}


class Shape:
    """A shape describes rows that are all NamedTuples, dataclasses, dicts or tuples of one kind, alone or in Bands.

    `hints` has each field's type, where it is declared, and `key` is the field that names a row.
    """

    def __init__(self, table: Table[Any]) -> None:
        self._banded = isinstance(table, RangeTable)
        rows = [row for row in table if self._inner(row) is not None]
        first = self._inner(rows[0])
        self._kind = type(first)
        self.defaults: dict[str, object] = {}
        if is_dataclass(first) or hasattr(first, "_fields"):
            parameters, hints = signature(self._kind).parameters, get_type_hints(self._kind, include_extras=True)
            self._own = {name: hints.get(name, Any) for name in parameters}
            self.defaults = {
                name: each.default for name, each in parameters.items() if each.default is not Parameter.empty
            }
        else:
            places = first if isinstance(first, dict) else range(len(first)) if isinstance(first, tuple | list) else [0]
            self._own = dict.fromkeys(map(str, places), Any)
        self.hints = self._own | (_ENDS if self._banded else {})
        hidden = {each.name for each in dataclass_fields(first) if not each.repr} if is_dataclass(first) else set()
        self.shown = [name for name in self.hints if name not in hidden]
        self.key = "name" if self._banded or "name" in self._own else next(iter(self._own))
        self.labels = {name: name if not name.isdecimal() else f"field {int(name) + 1}" for name in self.hints}
        """Each field is called by the heading of a column that shows it as it is, or else by its own name."""
        self.values = [self.fields(row) for row in rows]
        for heading, column in reversed(table.columns.items()):
            try:
                cells = [column(row) for row in rows]
            except NameError:  # It needs something that its module has yet to define.
                continue
            shown = [name for name in self.hints if cells == [values.get(name) for values in self.values]]
            if len(shown) == 1:
                self.labels[shown[0]] = heading
        self.labels[self.key] = "name"
        self.columns = (
            {"name": self.key} | {self.labels[name]: name for name in self.shown} | {name: name for name in self.shown}
        )
        self.columns.setdefault(next(iter(table.columns)), self.key)

    @classmethod
    def of(cls, table: Table[Any]) -> "Shape | None":
        """Return the table's shape, or None if it cannot be amended."""
        rows = [band.row for band in table if band.row is not None] if isinstance(table, RangeTable) else table.rows
        if table.drawn_from is not None or len({type(row) for row in rows}) != 1:
            return None
        is_word = isinstance(table, RangeTable) and type(rows[0]) in (str, int)
        return cls(table) if is_word or is_dataclass(rows[0]) or isinstance(rows[0], tuple | list | dict) else None

    def fields(self, row: Any) -> dict[str, Any]:
        inner, ends = self._inner(row), {name: getattr(row, name) for name in _ENDS if self._banded}
        if inner is None:
            return self.defaults | ends
        if isinstance(inner, dict):
            return {str(name): value for name, value in inner.items()} | ends
        if is_dataclass(inner):
            return {name: getattr(inner, name) for name in self._own} | ends
        return dict(zip(self._own, inner if isinstance(inner, tuple | list) else [inner], strict=False)) | ends

    def named(self, name: str) -> dict[str, str]:
        """Return the cells that a new row's name fills. A band is named by its range."""
        if self._banded and (span := re.fullmatch(r"([\d,.]+)\s*(?:[-–]\s*([\d,.]+)|(\+))?", name)):
            return {"low": span[1], "high": "—" if span[3] else span[2] or span[1]}
        return {self.key: name} if self.key in self.hints else {}

    def row(self, fields: Mapping[str, Any], reports: Mapping[str, Report]) -> Any:
        own = {name: fields[name] for name in self._own}
        watched: dict[str | int, Report] = {}
        for place, name in enumerate(own):
            if name in reports:
                watched[name] = watched[place] = reports[name]
        kind = watched_kind(self._kind, watched)
        if self._kind in (str, int):
            (inner,) = own.values()
        else:
            inner = kind(own.values()) if self._kind in (tuple, list) else kind(**own)
        return Band(fields["low"], fields["high"], inner) if self._banded else inner

    def _inner(self, row: Any) -> Any:
        return row.row if self._banded else row
