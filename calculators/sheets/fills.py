"""This module holds the Fill, by which a character or a fighter fills one side of a calculator."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from calculators.declare import Calculator
from calculators.sheets.fights import Fighter
from calculators.sheets.functions import Inputs, OfRecord, applied, as_texts
from rules_core.errors import InputError

Typed = Mapping[str, str]
"""These are the inputs that a calculator has so far."""
_C = TypeVar("_C", contravariant=True)


class Fill(NamedTuple, Generic[_C]):
    """A Fill's `inputs(character)` says how a character fills its calculators.

    An opposed one has a Fill for each `side`.

    The side owns each input that it names, so name every one that is the character's, with None where they have none.
    The calculator is filled again when the reader changes a menu that it `follows`; a mapping gives each menu's key
    for when none is chosen. `variants(character)` names any further choices to offer, such as skills; `inputs` then
    takes `variant: str`. Both may take `fighter`: the character as noted in the fight, or a blank and nameless Fighter.
    """

    calculators: Calculator | str | Sequence[Calculator | str]
    inputs: OfRecord[_C, Inputs]
    side: str = ""
    follows: Sequence[str] | Mapping[str, str] = ()
    variants: OfRecord[_C, Collection[str]] | None = None

    @property
    def named(self) -> Sequence[Calculator | str]:
        return [self.calculators] if isinstance(self.calculators, Calculator | str) else self.calculators


class Given(NamedTuple):
    """This is what a Fill gives to its calculator, with the further choices that it offers and the one in use."""

    inputs: dict[str, str]
    owns: list[str]
    """These are the fields, records, lists or rows that `inputs` speak for."""
    variants: list[str]
    variant: str


def given(
    fill: Fill[_C],
    calculator: Calculator | str,
    character: _C,
    fighter: Fighter,
    readings: Mapping[str, str],
    *,
    typed: Typed,
    by_hand: Collection[str],
    variant: str = "",
    is_extra: bool = False,
) -> Given:
    """Work out what a character gives to one side of a calculator.

    `by_hand` names those of the `typed` inputs that the reader chose. For an extra, `character` is a blank one.
    """
    usual = fill.follows if isinstance(fill.follows, Mapping) else {}
    unchosen = {name: key for name, key in usual.items() if name not in typed}
    seen = {**unchosen, **typed}
    variants = list(applied(fill.variants, character, readings, typed=seen, fighter=fighter)) if fill.variants else []
    variant = _still_offered(variant, variants)

    def values(noted: Fighter) -> Inputs:
        found: Inputs = applied(fill.inputs, character, readings, typed=seen, fighter=noted, variant=variant)
        return found

    own = values(fighter)
    # A menu of this side's that a link or another character set says nothing about this one.
    if left_over := {*fill.follows} & own.keys() & typed.keys() - {*by_hand, *usual}:
        seen = {name: text for name, text in seen.items() if name not in left_over}
        own = values(fighter)
    inputs = as_texts(calculator, own)
    if is_extra:
        # What is the same without the fight's notes comes from the blank sheet, and is not known.
        with suppress(InputError):
            blank = as_texts(calculator, values(type(fighter)()))
            inputs = {path: "" if blank.get(path) == text else text for path, text in inputs.items()}
    return Given(unchosen | inputs, list(own), variants, variant)


def _still_offered(variant: str, variants: Sequence[str]) -> str:
    """Find the chosen variant again. The fight may have changed its figure, from `Shield 30` to `Shield 12`."""
    stems = {each.rstrip("0123456789,. "): each for each in variants}
    return variant if variant in variants else stems.get(variant.rstrip("0123456789,. "), "") if variant else ""
