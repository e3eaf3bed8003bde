"""This module reads a number as people type it.

Text is split at + and − into terms. A term is an optional unit, digits, and an optional multiplier and unit:
`Mach 2`, `1 1/2 km`, `7 mill. xp`. Whatever could mean two things is refused with both readings, never guessed.
"""

import re
from fractions import Fraction

from calculators.units import PERCENT, Units
from rules_core.errors import InputError
from rules_core.figures import Number, figure

LONGEST = 60

_MULTIPLIERS = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("m", "mil", "mill", "mio", "million", "millions"), 10**6),
    **dict.fromkeys(("b", "bn", "bil", "bill", "billion", "billions"), 10**9),
    **dict.fromkeys(("tn", "trillion", "trillions"), 10**12),
}
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅛": "1/8"}
# These are listed because NFKC would turn 10² into 102.
_LOOKALIKES: dict[int, str | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **{ord(dash): "-" for dash in "‐‑‒–—−"},
    **{ord(quote): "'" for quote in "’‘ʼ"},
    **{ord(unseen): None for unseen in "\u200b\u200e\u200f\u2060\ufeff"},
    **{ord(glyph): f" {fraction}" for glyph, fraction in _VULGAR.items()},
    ord("⁄"): "/",
}
_TERM = re.compile(r"([^\W\d_]*) ?([\d.,'/ ]*)(.*)")


def read_number(typed: str, units: Units, *, whole: bool, decimal: str = "") -> Fraction:
    """Return the number meant, in the units' own unit. `whole`, or a `decimal` comma, settles what `1.500` means."""
    if len(typed) > LONGEST:
        raise InputError(f"That is too long for a number: use at most {LONGEST} characters.")
    text = " ".join(typed.translate(_LOOKALIKES).lower().split())
    if decimal == ",":
        text = re.sub(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])", r"\1\2", text)
        text = re.sub(r"(?<![\d.,])\d+,\d{3}(?![\d.,])", r"\g<0>0", text)  # A fourth decimal is no group.
    if re.search(r"\de[+-]?\d", text):
        raise InputError("Write the number out, or use k or million.")
    pieces = re.split(r" ?([+-]) ?", text if text.startswith(("+", "-")) else f"+{text}")[1:]
    signs, terms = pieces[::2], pieces[1::2]
    if not all(terms[:-1]):
        raise InputError("There are two signs in a row.")
    total = Fraction(0)
    for sign, term in zip(signs, terms, strict=True):
        try:
            total += _term(term, units, whole) * (-1 if sign == "-" else 1)
        except InputError as error:
            # A choice replaces all that was typed, so it must keep the other terms.
            error.choices = tuple(text.replace(term, choice, 1) for choice in error.choices)
            raise
    return total


def _term(term: str, units: Units, whole: bool) -> Fraction:
    found = _TERM.fullmatch(term)
    assert found, "every part of the pattern is optional"
    before, digits, after = found[1], found[2].strip(), found[3].rstrip(". ")
    for word, accepted in ((before, units.before), (after, units.after)):
        if word in units.refused and word not in accepted:
            raise InputError(units.refused[word])
    if not any(map(str.isdigit, digits)):
        if not after and len(digits) <= 1 and (not before or any(word.startswith(before) for word in units.before)):
            raise _unfinished()
        raise InputError(f"“{term}” is not a number.")
    if before and (before not in units.before or after):
        raise InputError(f"“{before}” cannot go before this number.")
    size = units.before[before] if before else _size(after, units)

    def written(number: Fraction) -> str:
        return f"{before.title()} {figure(number, 3)} {after}".strip()

    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits) and units is not PERCENT:
        if size != 1 or not (whole or units.coarse):
            small, large = Fraction(digits), Fraction(digits) * 1000
            # A fourth decimal cannot be taken for a group.
            exact = written(small) if digits.endswith("0") else f"{before.title()} {digits}0 {after}".strip()
            raise InputError(f"Do you mean {written(small)} or {written(large)}?", choices=(exact, written(large)))
        digits = digits.replace(".", "")
    if whole and size == 1 and re.fullmatch(r"\d{1,3},0{1,2}", digits):
        raise _unfinished()
    number = _amount(digits)
    if units is PERCENT and not after:
        if number == 1:
            raise InputError("Do you mean 1% or 100%?", choices=("1%", "100%"))
        return number if number < 1 else number / 100
    return number * size


def _size(words: str, units: Units) -> Number:
    """Return what the words after a number multiply it by. A unit beats a multiplier: a distance of `7m` is metres."""
    known: dict[str, Number] = {"": 1, **_MULTIPLIERS, **units.after}
    if words in known:
        return known[words]
    first, _, rest = words.partition(" ")
    if (multiplier := _MULTIPLIERS.get(first.rstrip("."))) and rest in units.after:
        return multiplier * units.after[rest]
    hint = f" Give it in {units.symbol}." if units.symbol else ""
    begun = any(word.startswith(rest if multiplier else words) for word in known)
    raise InputError(f"“{words}” does not belong in this number.{hint}", unfinished=begun)


def _amount(digits: str) -> Fraction:
    if digits[-1] in ".,'/":
        raise _unfinished()
    if "/" not in digits:
        return _decimal(digits)
    found = re.fullmatch(r"(?:(\d+) )?(\d+) ?/ ?(\d+)", digits)
    if not found:
        raise InputError("Write a fraction as 1/2 or 1 1/2.")
    if not int(found[3]):
        raise InputError("Nothing can be divided by zero.")
    return int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))


def _decimal(digits: str) -> Fraction:
    """Read digits with groups of thousands and a decimal mark, in any country's style."""
    marks = re.findall(r"\D", digits)
    grouped = re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits)
    decimals = ""
    if marks and marks[-1] in ".," and marks.count(marks[-1]) == 1 and not grouped:
        digits, _, decimals = digits.rpartition(marks[-1])
    if re.search(r"\D", digits) or not (decimals or "0").isdigit():
        if not re.fullmatch(r"[1-9]\d{0,2}(\D)(?:\d{3}\1)*\d{1,3}", digits) or not (decimals or "0").isdigit():
            raise InputError("Thousands go in groups of three, as in 1,500,000.")
        if not re.search(r"\d{3}$", digits):
            raise InputError("The last group needs three digits.", unfinished=not decimals)
    return Fraction(int(re.sub(r"\D", "", digits) + decimals), 10 ** len(decimals))


def _unfinished() -> InputError:
    return InputError("Finish typing the number.", unfinished=True)
