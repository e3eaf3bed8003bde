"""This module writes an HTML element, so that every attribute of a control is escaped in one place."""

from collections.abc import Mapping

from calculators.markup import escape

Attributes = Mapping[str, str | bool | None]
"""An attribute that is True is written with no value, and one that is False or None is left out."""


def start_tag(name: str, attributes: Attributes) -> str:
    """Write an element's start tag, which is the whole of an `input`."""
    words = [name]
    for attribute, value in attributes.items():
        if value is True:
            words.append(attribute)
        elif isinstance(value, str):
            words.append(f'{attribute}="{escape(value)}"')
    return f"<{' '.join(words)}>"


def element(name: str, attributes: Attributes, *html: str) -> str:
    """Write an element around some HTML. The caller escapes any text in that."""
    return f"{start_tag(name, attributes)}{''.join(html)}</{name}>"
