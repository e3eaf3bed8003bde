"""These rules cover gravity training.

The level climbs weekly until Body caps it, so the XP of any stay is an arithmetic series and then a plateau.
"""

from bisect import bisect_left

from rules_core import InputError, Reading, Ruling, Standing, counted, figure, rule, show, unshown
from rules_core.house.rates import RATES

XP_A_LEVEL = RATES.figure("XP per gravity level")
G_A_WEEK = RATES.figure("G added per week")


class GravityLevel(Ruling, id="house.gravity-level"):
    """Is a gravity level 1 G or 5 G?"""

    ONE_G = Reading(
        "1 G",
        "The text lets everyone add 5 G a week, and never defines a level as anything but G. "
        "Four weeks from nothing with Body 12 earn 390 XP.",
    )
    FIVE_G = Reading(
        "5 G",
        "The text also allows only one new level a week, which matches 5 G a week if a level is 5 G. "
        "Body 10 then stands 50 G, and the same four weeks earn 100 XP.",
    )

    @property
    def g(self) -> int:
        return 1 if self is GravityLevel.ONE_G else 5

    @property
    def weekly_rise(self) -> int:
        return max(1, G_A_WEEK // self.g)


def level_in(week: int, body: int, start: int, *, level: GravityLevel) -> int:
    """Return the highest level allowed in a week of training, the first week being 1. `start` is in G."""
    return min(body, start // level.g + week * level.weekly_rise)


@rule("house.gravity-training")
def training_xp(body: int, start: int, weeks: int, *, level: GravityLevel) -> int:
    """Return the XP earned by always training as hard as the rules allow."""
    before, rise = start // level.g, level.weekly_rise
    show(
        f"From level {figure(before)}, rise {counted(rise, 'level')} before each week, up to Body {figure(body)}",
        Standing.OURS,
    )
    climbing = min(weeks, max(0, (body - before - 1) // rise))
    first, last = before + rise, before + climbing * rise
    climb = climbing * (first + last) // 2 * XP_A_LEVEL
    if climbing == 1:
        show(f"1 week at level {figure(first)} × {XP_A_LEVEL} = {figure(climb)} XP")
    elif climbing:
        show(
            f"{figure(climbing)} weeks at levels {figure(first)} to {figure(last)}, earning "
            f"{figure(first * XP_A_LEVEL)} to {figure(last * XP_A_LEVEL)} a week = {figure(climb)} XP"
        )
    plateau = (weeks - climbing) * body * XP_A_LEVEL
    if weeks > climbing:
        show(f"{counted(weeks - climbing, 'week')} at level {figure(body)} × {XP_A_LEVEL} = {figure(plateau)} XP")
    if climb and plateau:
        show(f"{figure(climb)} + {figure(plateau)} = {figure(climb + plateau)} XP")
    return climb + plateau


def weeks_needed(body: int, start: int, xp: int, *, level: GravityLevel) -> int:
    """Return the fewest weeks of training that earn this much XP."""
    if xp and not body:
        raise InputError("With Body 0 you cannot train in any gravity.", field="body")
    with unshown():
        # Every week earns at least one level's XP, which bounds the search.
        enough = range(xp // XP_A_LEVEL + 2)
        return bisect_left(enough, xp, key=lambda weeks: training_xp(body, start, weeks, level=level))
