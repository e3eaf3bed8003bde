"""This module writes an Excel cell's value as its number format shows it, and tells if the format hides it."""

import re
from datetime import datetime
from fractions import Fraction
from math import isclose
from operator import eq, ge, gt, le, lt, ne

_WORDS = re.compile(r'"[^"]*"|\\.')
_LOOKS = re.compile(r"[_*].|\[(?![<>=]|[hms]+\])[^]]*\]")
"""This matches the padding, colours and languages of a format."""
_PLACEHOLDER = re.compile(r"[0#?@dmyhs]|general", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}


def shown(value: object, format: str) -> str:
    """Write the value with what its format adds: a fraction, decimal places, leading zeros, a sign or a unit."""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    first = format.partition(";")[0]
    if "?/" in first and (part := Fraction(abs(value) % 1).limit_denominator(999)) and isclose(part, abs(value) % 1):
        return ("-" if value < 0 else "") + f"{int(abs(value)) or ''} {part}".strip()
    # A format with no decimal places may be hiding a half, so it rounds nothing.
    places = re.search(r"0\.(0+)(?![0#E])", first)
    if "%" in first:
        return f"{100 * value:{f'.{len(places[1])}f' if places else '.12g'}}%"
    sign = "+" if re.match(r'["\\]?\+', first) else ""
    width = len(first) if re.fullmatch("0+", first) else 0
    currency = re.search(r"[$£€¥](?=[^#0]*[#0])", re.sub(r"\[\$([^]-]*)[^]]*\]", r"\1", first))
    unit = re.search(r'[0#]\\?( ?)"([^"]+)"$', first)
    figure = f"{value:{sign}0{width}{',' if '#,#' in first else ''}{f'.{len(places[1])}f' if places else '.15g'}}"
    return (currency[0] if currency else "") + figure + (unit[1] + unit[2] if unit else "")


def hides(value: object, format: str) -> bool:
    """Tell whether the format shows nothing of the value, as `;;;` does, or `"???"`."""
    if format in ("", "General") or value is None:
        return False
    # Literal words may hold any sign, so one that means nothing in a format stands for them.
    sections = _LOOKS.sub("", _WORDS.sub(lambda words: "'" if words[0].strip('"\\ ') else "", format)).split(";")
    if isinstance(value, str | bool):
        return len(sections) > 3 and not _PLACEHOLDER.search(sections[3])
    section = _section_for(value if isinstance(value, int | float) else 1, sections[:3])
    # A dash or a word in the place of a zero hides nothing.
    return not _PLACEHOLDER.search(section) and not (value == 0 and section.strip())


def _section_for(number: float, sections: list[str]) -> str:
    """Return the first section whose condition holds. With none written, they are for above, below and at zero."""
    usual = {1: [], 2: [number >= 0], 3: [number > 0, number < 0]}[len(sections)]
    for section, fits in zip(sections, usual, strict=False):
        condition = _CONDITION.search(section)
        if _COMPARISONS[condition[1]](number, float(condition[2])) if condition else fits:
            return _CONDITION.sub("", section)
    return _CONDITION.sub("", sections[-1])
