"""This module draws a row of radio buttons, such as the switch between a ruling's readings, and a fold."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from calculators.controls.tags import Attributes, element, start_tag
from calculators.markup import escape
from rules_core import Ruling

Look = Literal["ts-switch", "ts-options"]
"""A row looks like the boxed buttons of a form, or like the small pills of an action's card."""


class Radio(NamedTuple):
    """A radio button sends its `key`. Its `tip` is shown while a pointer rests on it."""

    key: str
    label: str
    tip: str | None = None


def radio_row(
    name: str, legend_html: str, radios: Iterable[Radio], chosen: str, look: Look, marks: Attributes | None = None
) -> str:
    """Draw a row of radio buttons. `marks` are further attributes, by which a script finds the row."""
    buttons = []
    for radio in radios:
        button = start_tag("input", {"type": "radio", "name": name, "value": radio.key, "checked": radio.key == chosen})
        buttons.append(element("label", {"title": radio.tip}, button, element("span", {}, escape(radio.label))))
    attributes = {"class": look, "role": "radiogroup", **(marks or {})}
    return element("fieldset", attributes, element("legend", {}, legend_html), element("div", {}, *buttons))


def ruling_switch(reading: Ruling, legend_html: str, look: Look) -> str:
    """Draw the switch of a ruling, set to this reading. The page keeps what is chosen there for the whole site."""
    radios = [Radio(each.key, each.label, each.evidence) for each in type(reading)]
    marks = {"data-ruling": reading.id(), "data-default": reading.key}
    return radio_row(reading.id(), legend_html, radios, reading.key, look, marks)


def ruling_question(reading: Ruling) -> str:
    """Write the question that a ruling settles, after the badge that marks it as a ruling."""
    return f'<span class="ts-badge" data-standing="ruling">Ruling</span> {escape(reading.question())}'


def fold(summary_html: str, html: str, *, is_open: bool = False, look: str = "", key: str | None = None) -> str:
    """Draw a group that folds away under its summary. A fold with a `key` stays open when its card is drawn again."""
    attributes = {"data-key": key, "class": f"ts-group {look}".rstrip(), "open": is_open}
    return element("details", attributes, element("summary", {}, summary_html), html)
