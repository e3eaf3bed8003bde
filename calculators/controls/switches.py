"""This module draws a row of radio buttons, such as the switch between a ruling's readings, and a fold."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from calculators.controls.tags import Attributes, element, start_tag
from calculators.markup import escape
from rules_core import Ruling

RULING_BADGE = '<span class="ts-badge" data-standing="ruling">Ruling</span> '

Look = Literal["ts-switch", "ts-options"]
"""A row looks like the boxed buttons of a form, or like the small pills of an action's card."""


class Radio(NamedTuple):
    """A radio button sends its `key`. Its `tip` is shown while a pointer rests on it."""

    key: str
    label: str
    tip: str | None = None


def radio_row(
    name: str, label: str, radios: Iterable[Radio], chosen: str, look: Look, *, marks: Attributes, badge: str = ""
) -> str:
    """Draw a row of radio buttons, with any `badge` before its label. A script finds the row by its `marks`."""
    buttons = []
    for radio in radios:
        button = start_tag("input", {"type": "radio", "name": name, "value": radio.key, "checked": radio.key == chosen})
        buttons.append(element("label", {"title": radio.tip}, button, element("span", {}, escape(radio.label))))
    # Pills share a line with their label, where WebKit will not put a legend.
    group, heading = ("div", "span") if look == "ts-options" else ("fieldset", "legend")
    attributes = {"class": look, "role": "radiogroup", "aria-label": label, **marks}
    return element(group, attributes, element(heading, {}, badge, escape(label)), element("div", {}, *buttons))


def ruling_switch(reading: Ruling, label: str, look: Look, *, badge: str = "") -> str:
    """Draw the switch of a ruling, set to this reading. The page keeps what is chosen there for the whole site."""
    radios = [Radio(each.key, each.label, each.evidence) for each in type(reading)]
    marks = {"data-ruling": reading.id(), "data-default": reading.key}
    return radio_row(reading.id(), label, radios, reading.key, look, marks=marks, badge=badge)


def fold(summary_html: str, html: str, *, is_open: bool = False, look: str = "", key: str | None = None) -> str:
    """Draw a group that folds away under its summary. A fold with a `key` stays open when its card is drawn again."""
    attributes = {"data-key": key, "class": f"ts-group {look}".rstrip(), "open": is_open}
    return element("details", attributes, element("summary", {}, summary_html), html)
