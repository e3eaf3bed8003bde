"""This module draws the controls that hold one input: a text box, a menu, a tick box and the Roll button.

Each has its label above it and a line under it, where the page says how the input was read or why it was refused.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from calculators.controls.tags import Attributes, element, start_tag
from calculators.markup import escape

_LONGEST_NARROW_OPTION = 18
_AS_TYPED = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false", "enterkeyhint": "done"}


@dataclass(frozen=True, kw_only=True)
class Control:
    """A control is one named input as it is to be drawn, with the `text` that it holds.

    Its `scope` keeps its id apart from those of the page's other forms. `reading` is how its text was understood, and
    `fault` is why that was refused. `is_kept`, `holds_dice` and `shown_for` pass a field's settings to the scripts.
    """

    scope: str
    name: str
    label: str
    text: str = ""
    hint: str = ""
    reading: str = ""
    fault: str = ""
    is_kept: bool = False
    holds_dice: bool = False
    shown_for: Sequence[str] = ()

    @property
    def id(self) -> str:
        # With one hyphen, the field `weeks` of `gravity` would have the id of the calculator `gravity-weeks`.
        return f"{self.scope}--{'_'.join(self.name.split())}"


def text_box(
    control: Control, *, placeholder: str | None = None, keys: Sequence[str] | None = None, is_wide: bool = False
) -> str:
    """Draw a box for one line. With `keys`, a phone shows its number pad, and a strip of those keys above it."""
    attributes = {"type": "text", **_attributes(control), "value": control.text, "placeholder": placeholder}
    if keys is not None:
        attributes |= {"inputmode": "decimal", "data-keys": json.dumps(keys)}
    return _labelled(control, start_tag("input", {**attributes, **_AS_TYPED}), "ts-wide" if is_wide else "")


def text_area(control: Control, lines: int) -> str:
    area = element("textarea", {**_attributes(control), "rows": str(lines)}, escape(control.text))
    return _labelled(control, area, "ts-lines")


def menu(control: Control, options: Sequence[tuple[str, str]], blank: str) -> str:
    """Draw a menu of keys with their labels. `blank` is the key that is chosen while the control holds no text."""
    chosen = control.text or blank or None
    drawn = [element("option", {"value": key, "selected": key == chosen}, escape(label)) for key, label in options]
    select = element("select", {**_attributes(control), "data-blank": blank}, *drawn)
    is_wide = any(len(label) > _LONGEST_NARROW_OPTION for _, label in options)
    return _labelled(control, select, "ts-wide" if is_wide else "")


def tick_box(control: Control, *, is_usually_ticked: bool) -> str:
    blank = "true" if is_usually_ticked else "false"
    is_ticked = (control.text or blank) == "true"
    box = start_tag("input", {"type": "checkbox", **_attributes(control), "data-blank": blank, "checked": is_ticked})
    label = element("label", {"class": "ts-tick"}, box, " ", escape(control.label))
    return element("div", {"class": "ts-field"}, label, line_under(control))


def roll_button(control: Control, icon: str) -> str:
    """Draw the Roll button, with the hidden input in which each press puts a fresh seed."""
    seed = start_tag("input", {"type": "hidden", "name": control.name, "value": control.text})
    attributes: Attributes = {"type": "button", "class": "ts-button", "data-roll": True}
    button = element("button", attributes, icon, " ", escape(control.label))
    return element("div", {"class": "ts-field ts-wide ts-roll-field"}, seed, button, line_under(control))


def line_under(control: Control) -> str:
    """Draw the line under a control. It gives the fault, else a reading that differs from the text, else the hint."""
    if control.fault:
        words, classes = control.fault, "ts-says ts-fault"
    elif control.reading not in ("", control.text):
        words, classes = f"= {control.reading}", "ts-says"
    else:
        words, classes = control.hint, "ts-says"
    return element("small", {"class": classes, "id": f"{control.id}-says", "data-hint": control.hint}, escape(words))


def _attributes(control: Control) -> Attributes:
    return {
        "name": control.name,
        "id": control.id,
        "aria-describedby": f"{control.id}-says",
        "aria-invalid": "true" if control.fault else None,
        "data-kept": control.is_kept,
        "data-real-dice": control.holds_dice,
        "data-for": " ".join(control.shown_for) or None,
    }


def _labelled(control: Control, html: str, width: str) -> str:
    label = element("label", {"for": control.id}, escape(control.label))
    return element("div", {"class": f"ts-field {width}".rstrip()}, label, html, line_under(control))
