"""This module holds the limits past which the dice engine refuses.

A browser cannot interrupt a running call, so work is counted before it starts.
A step is one pass over one 30-bit digit of a Python integer.
"""

from rules_core.errors import InputError

MAX_DICE = 1_000_000_000
MAX_SIDES = 1_000_000
MAX_REROLLED_SIDES = 1_000
MAX_ROLLED = 200_000
MAX_STEPS = 600_000_000
QUICK_STEPS = 3_000_000  # This is for work that is done in passing, or for each table of a book.
MAX_TABLE_BYTES = 12_000_000
MAX_LENGTH = 200
MAX_TYPED = 2_000  # This many characters can say what real dice showed.
MAX_NESTING = 10
MAX_TOTAL = 10**15  # A browser's numbers are exact up to about here.

# The interpreter spends this on one turn of a loop, and keeps this for one row, however small the numbers.
_LOOP_STEPS = 100
_ROW_BYTES = 120


def check_dice(count: int, sides: int) -> None:
    if count < 0:
        raise InputError("The number of dice cannot be negative.")
    if count > MAX_DICE:
        raise InputError(f"That is too many dice: the limit is {MAX_DICE:,}.")
    if sides < 1:
        raise InputError("A die needs at least one side.")
    if sides > MAX_SIDES:
        raise InputError(f"That die has too many sides: the limit is {MAX_SIDES:,}.")


def power_bits(base: int, exponent: int) -> int:
    """Return a close upper bound on the bits of `base ** exponent`, without computing it."""
    return exponent * (base**16 - 1).bit_length() // 16 + 1


def steps(times: int, bits: int, by_bits: int = 0) -> int:
    """Return the cost of multiplying or dividing a number of `bits` by one of `by_bits`, so many times."""
    return times * (_LOOP_STEPS + (bits // 30 + 1) * (by_bits // 30 + 1))


def check_steps(work: int) -> None:
    if work > MAX_STEPS:
        raise InputError(f"Exact odds for that would pass the work limit of {MAX_STEPS:,} steps. Try fewer dice.")


def table_fits(outcomes: int, bits: int) -> bool:
    return outcomes * (_ROW_BYTES + bits // 8) <= MAX_TABLE_BYTES


def check_table(outcomes: int, bits: int) -> None:
    if not table_fits(outcomes, bits):
        limit = MAX_TABLE_BYTES // 1_000_000
        raise InputError(f"Exact odds for that would pass the memory limit of {limit} MB. Try fewer or smaller dice.")
