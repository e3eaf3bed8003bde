"""These calculators say what weeks of gravity training earn, and how many weeks reach a goal."""

from typing import Annotated

from calculators import Answer, Flag, Grid, Quantity, Remark, Units, Value, calculator
from calculators.house.units import XP
from rules_core import Standing, counted, figure, unshown
from rules_core.house.experience import award_leaving, split_award
from rules_core.house.gravity import XP_A_LEVEL, GravityLevel, level_in, training_xp, weeks_needed

MOST_WEEKS_LISTED = 8

Body = Annotated[int, Quantity("Body skill", most=10**6, hint="The skill alone")]
Start = Annotated[
    int, Quantity("Gravity so far", most=10**6, units=Units.named("G", "gs", "g's", "x"), hint="0 if you never trained")
]


@calculator(
    "house.gravity",
    "XP from gravity training",
    opens={"body": "12", "start": "0", "weeks": "4"},
    aliases=("grav", "gravity room"),
)
def gravity(
    body: Body,
    start: Start,
    weeks: Annotated[int, Quantity("Weeks", most=10**6, units=Units.named("weeks", "week", "wk", "wks", "w"))],
    level: GravityLevel,
) -> Answer:
    yield from _training(body, start, weeks, level, minor=False)


@calculator(
    "house.gravity-weeks",
    "Weeks of gravity for a goal",
    opens={"body": "12", "start": "0", "goal": "500"},
    aliases=("how long to train",),
)
def gravity_weeks(
    body: Body,
    start: Start,
    goal: Annotated[int, Quantity("XP wanted", units=XP)],
    spendable: Annotated[bool, Flag("All free to spend", hint="The forced half does not count")] = False,
    *,
    level: GravityLevel,
) -> Answer:
    weeks = weeks_needed(body, start, award_leaving(goal) if spendable else goal, level=level)
    yield Value("weeks", weeks, "Train for", text=counted(weeks, "week"))
    yield from _training(body, start, weeks, level, minor=True)


def _training(body: int, start: int, weeks: int, level: GravityLevel, *, minor: bool) -> Answer:
    xp = training_xp(body, start, weeks, level=level)
    forced, free = split_award(xp)
    reached = level_in(weeks, body, start, level=level) * level.g
    yield Value("xp", xp, "Earned", unit="XP")
    yield Value("forced", forced, "To Power Level", unit="XP", minor=minor)
    yield Value("free", free, "Free to spend", unit="XP", minor=minor)
    yield Value("gravity", reached, "Gravity reached", unit="G", minor=True)
    if start > body * level.g:
        text = f"Body {figure(body)} stands only {figure(body * level.g)} G, so you train at that."
        yield Remark(text, Standing.PRINTED, training_xp)
    if weeks:
        listed = [*range(1, min(weeks, MOST_WEEKS_LISTED)), weeks]
        caption = "Week by week" if weeks <= MOST_WEEKS_LISTED else "The first weeks, and the last"
        yield Grid(caption, ("Week", "G", "XP", "Total"), [_week(week, body, start, level) for week in listed])


def _week(week: int, body: int, start: int, level: GravityLevel) -> tuple[int, int, int, int]:
    trained = level_in(week, body, start, level=level)
    with unshown():
        return week, trained * level.g, trained * XP_A_LEVEL, training_xp(body, start, week, level=level)
