"""This module describes dice in words, faces and bars, for the calculators and for a tapped roll alike."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from calculators import Bars, Faces, Remark
from rules_core import InputError, counted, figure, percent
from rules_core.dice import notation
from rules_core.dice.notation import Bar, Expression, Roll
from rules_core.dice.notation.printing import MAX_DICE_SHOWN
from rules_core.dice.notation.tree import FATE_FACES, Best, Division, Keep, Operation, Successes, Sum


def describe(expression: Expression) -> list[str]:
    """Return a sentence for each thing in the expression that another book might read otherwise."""
    return list(dict.fromkeys(_sentences(expression)))


def _sentences(expression: Expression) -> Iterator[str]:
    match expression:
        case Operation(operator, left, right):
            yield from _sentences(left)
            yield from _sentences(right)
            if operator == "vs":
                yield "The result is the first roll less the second."
        case Best(rolls, kept, highest):
            for each in rolls:
                yield from _sentences(each)
            counting = "die counts" if kept == 1 else f"{kept} count"
            yield f"Only the {'highest' if highest else 'lowest'} {counting}."
        case Division(dividend, _, rounds_up):
            yield from _sentences(dividend)
            yield f"Division rounds {'up' if rounds_up else 'down'}."
        case Sum(die=die) | Keep(die=die) | Successes(die=die):
            if die.explodes:
                yield f"Each {die.sides} is rolled again and added, so there is no highest result."
            elif die.rerolled:
                low, *others = sorted(die.rerolled)
                named = " or ".join(map(str, (low, *others))) if len(others) < 4 else "such face"
                yield f"Each {named} is rolled again{', once' if die.once else ', until it shows something else'}."
            elif die.faces == FATE_FACES:
                yield "A Fate die shows −1, 0 or +1."
            elif die.digits:
                yield f"Each die gives one digit: {', then '.join(f'a d{sides}' for sides in die.digits)}."
    match expression:
        case Keep(count, kept=kept, skipped=skipped) if skipped:
            yield f"Drops the lowest {counted(count - kept - skipped, 'die', 'dice')} and the highest {skipped:,}."
        case Keep(kept=kept, highest=highest):
            yield f"Keeps the {'highest' if highest else 'lowest'} {counted(kept, 'die', 'dice')}."
        case Successes(test=test, target=target):
            yield f"Counts the dice that show {figure(target)}{ {'>=': ' or more', '<=': ' or less', '=': ''}[test] }."


def faces(roll: Roll) -> Iterator[Faces]:
    for group, dice in roll.groups:
        first = f", the first {MAX_DICE_SHOWN}" if len(dice) > MAX_DICE_SHOWN else ""
        yield Faces(f"{notation.write(group)}{first}", dice[:MAX_DICE_SHOWN])


def face_or_total(expression: Expression, shown: str, roll: Roll | None) -> Iterator[Remark]:
    """Say that a typed number was read as the die's face, where it might be the total, as 12 might for 1d20 + 5."""
    if roll and roll.groups and shown.isdecimal():
        with suppress(InputError):
            if notation.read_roll(expression, f"={shown}").total != roll.total:
                yield Remark(f"{shown} is read as what the die showed. If it is your total, type ={shown}.")


def bars(
    expression: Expression, wanted: Callable[[float], bool] | None, subject: str = "The chance of each result"
) -> Iterator[Bars | Remark]:
    """Chart the chance of each result, with the `wanted` results marked."""
    chart = notation.chart(expression)
    if chart is None:
        yield Remark("This roll has too many results to chart.")
        return
    peak = max(chart.bars, key=lambda bar: bar.chance)
    description = (
        f"{subject}, from {figure(chart.bars[0].low)} to {figure(chart.bars[-1].high)}. "
        f"The tallest bar is {_span(peak)}, at {percent(peak.chance)}."
    )
    marked = [wanted is not None and wanted((bar.low + bar.high) / 2) for bar in chart.bars]
    yield Bars(description, [(figure(bar.low), bar.chance, mark) for bar, mark in zip(chart.bars, marked, strict=True)])
    curve = " The chart follows the bell curve; the figures above are exact." if chart.bell_curve else ""
    yield Remark(f"Tallest bar: {_span(peak)}, at {percent(peak.chance)}.{curve}")


def _span(bar: Bar) -> str:
    return figure(bar.low) if bar.low == bar.high else f"{figure(bar.low)} to {figure(bar.high)}"
