"""These functions round and write numbers as the books do."""

from fractions import Fraction

Number = int | Fraction


def round_half_up(number: Number) -> int:
    """Return the nearest whole number. Python's `round` sends halves to even, and the books send them up."""
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def figure(number: Number | float, places: int = 2) -> str:
    """Write a number as `1,500` or `−2.5`: grouped, with a true minus sign and no trailing zeros."""
    if type(number) is int:  # Most numbers are whole, and an action's odds write thousands of them.
        return f"{number:,}".replace("-", "−")
    exact = Fraction(number)
    whole, part = divmod(round_half_up(abs(exact) * 10**places), 10**places)
    decimals = f".{part:0{places}}".rstrip("0") if part else ""
    return f"{'−' if exact < 0 and (whole or part) else ''}{whole:,}{decimals}"


def counted(number: Number, one: str, many: str = "") -> str:
    """Write a number with its noun, as `1 die` or `3 dice`. The plural is `many`, or else `one` with an s."""
    return f"{figure(number)} {one if number == 1 else many or one + 's'}"


def percent(chance: Number | float) -> str:
    """Write a chance from 0 to 1 as a percentage. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return ">99.9%"
    return f"{figure(chance * 100, 1)}%"
