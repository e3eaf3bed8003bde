"""This module chooses the keys that a number field offers beside a phone's number pad."""

from calculators.fields import Quantity
from rules_core.figures import Number

_MULTIPLIERS = {"k": 10**3, " million": 10**6}
_MOST_UNITS = 3


def keys_for(field: Quantity) -> list[str]:
    """Return each key as the text that it adds. A key that ends in a space goes before the number."""
    if field.series or field.holds_dice:
        return [" ", *(["k"] if field.most >= 10**4 and not field.series else [])]
    units: dict[Number, str] = {}
    for word, size in field.units.after.items():
        if size != 1 and word.strip() and word not in _MULTIPLIERS:
            units.setdefault(size, f" {word}")
    for word, size in field.units.before.items():
        if size != 1 and len(word) > 1:
            units[size] = f"{word.title()} "
    # In a distance, k is the kilometre, which has its own key.
    multipliers = [
        word for word, size in _MULTIPLIERS.items() if field.most >= 10 * size and word not in field.units.after
    ]
    named = list(units.values())[:_MOST_UNITS]
    return [*multipliers[: 1 if named else 2], *named, "+", "-"]
