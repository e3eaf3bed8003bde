"""This module writes an Excel cell's value as its number format shows it."""

import re
from datetime import datetime
from fractions import Fraction
from math import isclose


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
