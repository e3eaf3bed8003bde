"""These rules cover initiative, which falls each turn until everyone has run out."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_core import Standing, counted, figure, rule, show
from rules_core.megaman.rates import RATES

FALL = RATES.figure("Initiative lost per turn")
SLOW_REACTIONS = RATES.figure("Slow Reactions penalty")


class Fighter(NamedTuple):
    """Fighters act in order of initiative. Ties go by `quickness`, then by `roll_off`, then in the order given."""

    name: str
    initiative: int
    quickness: int = 0
    roll_off: int = 0


@rule("megaman.initiative")
def initiative_score(quickness: int, intelligence: int, die: int, *, slow: bool = False) -> int:
    """Return a fighter's starting initiative. `die` is one d8, which is not rolled again on an 8."""
    score = quickness + intelligence + die - (SLOW_REACTIONS if slow else 0)
    less = f" − {SLOW_REACTIONS} for Slow Reactions" if slow else ""
    show(f"Quickness {quickness} + Intelligence {intelligence} + die {die}{less} = {figure(score)}")
    return score


@rule("megaman.falling-initiative", Standing.INFERRED)
def turns_for(initiative: int) -> int:
    """Return how many turns a fighter acts in before this initiative runs out."""
    scores = range(initiative, 0, -FALL)
    listed = ", ".join(map(str, scores)) if len(scores) <= 12 else f"{scores[0]}, {scores[1]} … {scores[-1]}"
    show(f"Acts at {listed}: {counted(len(scores), 'turn')}" if scores else "No initiative, so no turn")
    return len(scores)


@rule("megaman.falling-initiative", Standing.OURS)
def acting_order(fighters: Iterable[Fighter], turn: int) -> list[Fighter]:
    """Return those who act in this turn (the first is 1), in order, with the initiative that each has left.

    When the list is empty, everyone rolls again.
    """
    fallen = (each._replace(initiative=each.initiative - FALL * (turn - 1)) for each in fighters)
    return sorted(
        (each for each in fallen if each.initiative > 0),
        key=lambda each: (-each.initiative, -each.quickness, -each.roll_off),
    )
