"""These calculators cover turns: initiative and how long it lasts, what fits in a turn, and how long a chip stays."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from calculators import Answer, Choice, Flag, Grid, Quantity, Remark, Rows, Seed, Value, calculator
from rules_core import Standing, unshown
from rules_core.dice import Roller
from rules_core.megaman.actions import ACTIONS, Action, ActionMix, Effort, fits_in_turn
from rules_core.megaman.chips import chip_turns
from rules_core.megaman.pools import SIDES
from rules_core.megaman.turns import initiative_score, turns_for


class Planned(NamedTuple):
    action: Annotated[Action, Choice("Action", of=ACTIONS)]


@calculator("megaman.initiative", "Roll initiative", opens={"quickness": "8", "intelligence": "5"}, aliases=("init",))
def initiative(
    quickness: Annotated[int, Quantity("Quickness", most=1000)],
    intelligence: Annotated[int, Quantity("Intelligence", most=1000)],
    die: Annotated[int | None, Quantity("Your d8, if rolled", least=1, most=SIDES, real_dice=True)] = None,
    slow: Annotated[bool, Flag("Slow Reactions")] = False,
    seed: Seed = None,
) -> Answer:
    if die is None and seed is not None:
        die = Roller(seed).die(SIDES)
    with unshown():
        scores = [initiative_score(quickness, intelligence, face, slow=slow) for face in range(1, SIDES + 1)]
        counts = [turns_for(score) for score in scores]
    if die is None:
        lowest, highest = (initiative_score(quickness, intelligence, face, slow=slow) for face in (1, SIDES))
        yield Value("lowest", lowest, "Lowest")
        yield Value("highest", highest, "Highest")
    else:
        score = initiative_score(quickness, intelligence, die, slow=slow)
        yield Value("initiative", score, "Initiative")
        yield Value("turns", turns_for(score), "Turns")
        yield Value("die", die, "The d8", minor=True)
    yield Value("mean_turns", Fraction(sum(counts), SIDES), "Average turns", minor=die is not None)
    distinct = list(dict.fromkeys(counts))
    rows = []
    for count in distinct:
        low = counts.index(count) + 1
        high = low + counts.count(count) - 1
        rows.append((f"{low}–{high}" if high > low else str(low), str(count)))
    yield Grid("Turns by the die", ("d8", "Turns"), rows, distinct.index(counts[die - 1]) if die else None)


@calculator("megaman.turns", "Turns from initiative", opens={"initiative": "14"}, aliases=("how many turns",))
def turns(initiative: Annotated[int, Quantity("Initiative", least=-100, most=10_000)]) -> Answer:
    yield Value("turns", turns_for(initiative), "Turns")


@calculator(
    "megaman.actions",
    "Does it fit in a turn?",
    opens={"actions": [{"action": "charge-main-weapon"}, {"action": "charged-main-weapon-attack"}]},
    aliases=("action budget", "action economy"),
)
def actions(
    actions: Annotated[tuple[Planned, ...], Rows("This turn", each="Action", most=20)] = (), *, mix: ActionMix
) -> Answer:
    efforts = [planned.action.effort for planned in actions]
    fits = fits_in_turn(efforts, mix=mix)
    yield Value("fits", fits, "Fits in a turn")
    if fits:
        with unshown():
            room = {effort: _room_for(effort, efforts, mix) for effort in Effort}
        joint = " and " if mix is ActionMix.ALL else " or "
        spare = joint.join(f"{count} {effort.label.lower()}" for effort, count in room.items() if count)
        yield Remark(
            f"Still room for {spare}." if spare else "Only free actions are left.", Standing.OURS, fits_in_turn
        )
    if actions:
        rows = [(planned.action.name, planned.action.effort.label) for planned in actions]
        yield Grid("Your actions", ("Action", "Kind"), rows)


def _room_for(effort: Effort, planned: list[Effort], mix: ActionMix) -> int:
    """Return how many more actions of this kind fit in the turn, beside those planned."""
    return sum(1 for more in range(1, effort.value + 1) if fits_in_turn(planned + [effort] * more, mix=mix))


@calculator("megaman.chip-turns", "How long a chip lasts", opens={"sent": "1", "duration": "1", "acted": True})
def chip_lasts(
    sent: Annotated[int, Quantity("Sent in turn", least=1, most=1000)],
    duration: Annotated[int, Quantity("Duration", least=1, most=1000, hint="In turns.")],
    acted: Annotated[bool, Flag("The Navi has already acted")] = False,
    longevity: Annotated[bool, Flag("Chip Longevity")] = False,
) -> Answer:
    lasting = chip_turns(sent, duration, navi_has_acted=acted, longevity=longevity)
    yield Value("first", lasting[0], "Manifests in turn")
    yield Value("last", lasting[-1], "Gone after turn")
