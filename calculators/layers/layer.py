"""This module holds `Layer`, the one place where house rules change a table in a book's Python."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from calculators.language import Language
from calculators.layers.amendments import Amendment, AmendmentError, Edit, folded, matched
from calculators.layers.cells import read_cell, written
from calculators.layers.shapes import Shape
from calculators.layers.watching import Report, watched_number
from rules_core.errors import DeclarationError, InputError
from rules_core.tables import RangeTable, Rates, Table
from rules_core.working import Amended, used


class Layer:
    """A layer holds a site's amendments. While it is `Table.layer`, each table passes through it when declared."""

    def __init__(self, amendments: Iterable[Amendment]) -> None:
        self._amendments: dict[str, list[Amendment]] = {}
        for amendment in amendments:
            self._amendments.setdefault(amendment.table, []).append(amendment)
        self._tables: list[Table[Any]] = []
        self.changes: list[tuple[Amendment, Edit, Amended]] = []
        """This lists what came of each amendment."""
        self.latest: Amendment | None = None
        """This amendment was the last to be applied or used, so it is the likeliest cause if a rule then fails."""

    def of(self, table: str) -> list[Amendment]:
        return self._amendments.get(table, [])

    @contextmanager
    def in_force(self) -> Iterator[None]:
        Table.layer = self
        try:
            yield
        finally:
            Table.layer = None

    def __call__(self, table: Table[Any]) -> None:
        """Amend the table in place. Raises AmendmentError."""
        struck = [row for other in self._tables for row in other.struck]
        # A row that is taken from another table stays struck out.
        inherited = [row for row in table if any(row is each for each in struck)]
        table.rows = tuple(row for row in table if not any(row is each for each in inherited))
        table.struck = (*inherited, *(row for source in table.drawn_from or () for row in source.struck))
        if amendments := self.of(table.id):
            self._amend(table, amendments)
            # The rows are named now, since that reads their fields, which must not later count as using them.
            _ = table.by_name
        self._tables.append(table)

    def _amend(self, table: Table[Any], amendments: list[Amendment]) -> None:
        if not (shape := Shape.of(table)):
            sources = " or ".join(source.id for source in table.drawn_from or ())
            instead = f" It shows the figures of {sources}: amend that." if sources else ""
            raise AmendmentError(amendments[0], f"the table {table.id} cannot be amended.{instead}")
        if isinstance(table, Rates) and (stray := next((each for each in amendments if each.how != "change"), None)):
            raise AmendmentError(stray, f"the figures of {table.id} can be changed, but not added or removed")
        worked_out = set(map(folded, table.columns)) - set(map(folded, shape.columns))
        for amendment, heading in ((each, heading) for each in amendments for heading in each.cells):
            if folded(heading) in worked_out:
                own = ", ".join(shape.labels[name] for name in shape.shown)
                raise AmendmentError(amendment, f"“{heading}” is worked out from the columns that you can amend: {own}")
        own_names = [shape.fields(row).get(shape.key) for row in table]
        names = [
            [table.name(row), *([written(own)] if own is not None else [])]
            for row, own in zip(table, own_names, strict=True)
        ]
        rows: dict[object, Any] = dict(enumerate(table))
        for edit in matched(amendments, names, shape.columns, [shape.key]):
            self.latest = edit.amendment
            row = self._edited(edit, shape, rows.get(edit.place))
            if edit.how == "remove":
                table.struck += (row,)
                del rows[edit.place]
            else:
                rows[edit.name if edit.place is None else edit.place] = row
        if not rows:
            raise AmendmentError(amendments[-1], f"this leaves {table.id} with no rows")
        in_order = sorted(rows.values(), key=lambda band: band.low) if isinstance(table, RangeTable) else rows.values()
        table.rows = tuple(in_order)

    def _edited(self, edit: Edit, shape: Shape, printed: Any) -> Any:
        before = shape.defaults if printed is None else shape.fields(printed)
        named = {name: (text, edit.amendment) for name, text in shape.named(edit.name).items() if printed is None}
        fields = before | {name: self._read(shape, name, *cell) for name, cell in (named | edit.cells).items()}
        if missing := [shape.labels[name] for name in shape.hints if name not in fields]:
            raise AmendmentError(edit.amendment, f"{edit.name} also needs: {', '.join(missing)}")
        reports: dict[str, Report] = {}
        if edit.how != "change":
            whole = self._reporter(edit.amendment, edit, edit.whole)
            reports = {name: whole for name in fields if name != shape.key}
        else:
            for name, (_, amendment) in edit.cells.items():
                if name not in before or fields[name] != before[name]:
                    change = edit.change(shape.labels[name], written(fields[name]), written(before.get(name)))
                    reports[name] = self._reporter(amendment, edit, change)
        for name in [name for name in reports if type(fields[name]) in (int, Fraction, float)]:
            fields[name] = watched_number(fields[name], reports.pop(name))
        try:
            return shape.row(fields, reports)
        except (ValueError, DeclarationError) as error:
            raise AmendmentError(edit.amendment, f"{edit.name}: {error}") from error

    def _read(self, shape: Shape, name: str, text: str, amendment: Amendment) -> object:
        column = [values[name] for values in shape.values if name in values]
        try:
            return read_cell(text, shape.hints[name], column, self._tables, Language(amendment.decimal))
        except (InputError, DeclarationError) as error:
            raise AmendmentError(amendment, f"“{text[:60]}” under {shape.labels[name]}: {error}") from error

    def _reporter(self, amendment: Amendment, edit: Edit, change: Amended) -> Report:
        self.changes.append((amendment, edit, change))

        def report() -> None:
            self.latest = amendment
            used(change)

        return report
