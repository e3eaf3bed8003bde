"""This module lays out the form of a calculator, a sheet or a fighter: its groups, records and rows.

It chooses a control for each field, and `calculators.controls` draws that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from markupsafe import Markup

from calculators.controls.boxes import Control, line_under, menu, roll_button, text_area, text_box, tick_box
from calculators.controls.switches import RULING_BADGE, fold, ruling_switch
from calculators.controls.tags import Attributes, element
from calculators.fields import REAL_DICE, Choice, Field, Flag, Quantity, Record, RollButton, Rows, Text
from calculators.markup import escape
from rules_core import Ruling
from site_build.browser.icons import icon
from site_build.pages.keypads import keys_for


def draw_fields(
    fields: Sequence[Field], typed: Mapping[str, str], scope: str, read_as: Mapping[str, str], unfilled: str
) -> Markup:
    """Draw a form's fields, holding the texts that are `typed` for their paths.

    `scope` keeps their ids unique on the page. `read_as` is how Python read each text, and is shown now so that no line
    moves when Python starts in the browser. `unfilled` is the word shown in an optional box that has no usual number.
    """
    return Markup(_Layout(typed, scope, read_as, unfilled).fields(fields, ""))


def draw_switch(default: Ruling) -> Markup:
    """Draw the switch of a ruling under a form, set to the site's default reading."""
    return Markup(ruling_switch(default, default.question(), "ts-switch", badge=RULING_BADGE))


@dataclass(frozen=True)
class _Layout:
    """A layout draws one form. Its fields are the arguments of `draw_fields`."""

    typed: Mapping[str, str]
    scope: str
    read_as: Mapping[str, str]
    unfilled: str

    def fields(self, fields: Sequence[Field], prefix: str) -> str:
        """Draw the fields that are in no group, with Roll last, and then each group, with real dice first."""
        loose = [field for field in fields if not field.group]
        html = self._grid(sorted(loose, key=lambda field: isinstance(field, RollButton)), prefix)
        groups = dict.fromkeys(field.group for field in fields if field.group)
        for group in sorted(groups, key=lambda group: group != REAL_DICE):
            members = [field for field in fields if field.group == group]
            is_filled = any(self.typed.get(prefix + field.name, "") not in ("", "false") for field in members)
            html += fold(escape(group), self._grid(members, prefix), is_open=is_filled)
        return html

    def _grid(self, fields: Sequence[Field], prefix: str) -> str:
        drawn = [self._field(field, prefix + field.name) for field in fields]
        return element("div", {"class": "ts-fields"}, "\n".join(drawn))

    def _field(self, field: Field, path: str) -> str:
        """Draw the control that suits a field. `path` is its name in the form, such as `attacks.0.dice`."""
        control = Control(
            scope=self.scope,
            name=path,
            label=field.label,
            text=self.typed.get(path, ""),
            hint=field.hint,
            reading=self.read_as.get(path, ""),
            is_kept=field.kept,
            holds_dice=field.holds_dice,
            shown_for=field.shown_for,
        )
        match field:
            case Rows():
                marks = {"class": "ts-rows", "data-most": str(field.most)}
                return _fieldset(control, marks, self._rows(field, path))
            case Record():
                return _fieldset(control, {}, self.fields(field.fields, f"{path}."))
            case RollButton():
                return roll_button(control, icon("dice"))
            case Flag():
                return tick_box(control, is_usually_ticked=bool(field.default))
            case Choice():
                return _menu(control, field)
            case Text() if field.lines > 1:
                return text_area(control, field.lines)
            case Quantity():
                placeholder = self._placeholder(field)
                return text_box(control, placeholder=placeholder, keys=keys_for(field), is_wide=field.series)
            case _:
                return text_box(control, placeholder=self._placeholder(field), is_wide=True)

    def _placeholder(self, field: Field) -> str | None:
        """Return what an optional field's empty box shows: its usual number, or else the word for unfilled."""
        if not field.optional:
            return None
        if field.default and isinstance(field.default, int | float | Fraction):
            return str(field.default)
        return self.unfilled

    def _rows(self, field: Rows, path: str) -> str:
        """Draw as many rows as are typed, or else one, after the blank row that the page copies to add another."""
        steps = [name.removeprefix(f"{path}.").partition(".")[0] for name in self.typed if name.startswith(f"{path}.")]
        last = max((int(step) for step in steps if step.isdecimal()), default=0)
        blank = replace(self, typed={})._row(field, f"{path}.0")
        rows = [self._row(field, f"{path}.{place}") for place in range(last + 1)]
        adder: Attributes = {"type": "button", "class": "ts-button", "data-add-row": True}
        button = element("button", adder, f"Add {escape(field.each)}")
        return element("template", {}, blank) + element("ol", {}, *rows) + button

    def _row(self, field: Rows, path: str) -> str:
        label = f"Remove this {field.each}"
        remover: Attributes = {"type": "button", "class": "ts-remove", "data-remove-row": True, "aria-label": label}
        return element("li", {}, self.fields(field.fields, f"{path}."), element("button", remover, "×"))


def _fieldset(control: Control, marks: Attributes, html: str) -> str:
    attributes = {"name": control.name, "data-real-dice": control.holds_dice, **marks}
    return element("fieldset", attributes, element("legend", {}, escape(control.label)), line_under(control), html)


def _menu(control: Control, field: Choice) -> str:
    """Draw a field's menu. One whose default is not among its options starts with an option that chooses nothing."""
    options = [(option.key, option.label) for option in field.options]
    blank = next((option.key for option in field.options if option.value == field.default), "")
    if not blank:
        options.insert(0, ("", "None" if field.optional else "Choose…"))
    return menu(control, options, blank)
