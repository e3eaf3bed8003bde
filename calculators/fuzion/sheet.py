"""Both Dragonball books' sheets share these parts: characteristics, skills, and raises bought with XP."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from keyword import iskeyword
from typing import Annotated, Any, TypeVar

from calculators import Grid, Quantity, Record, Units, Value
from calculators.sheets import Beside, Character, View
from rules_core import InputError, counted, figure, slug
from rules_core.fuzion.characters import EVERY_SKILL, Characteristic, Characteristics

MOST = 10**6
MOST_POINTS = 10**15
CHARACTERISTICS = tuple(each.value for each in Characteristic)
USUAL_PAIRS = {skill.name: skill.characteristic.value for skill in EVERY_SKILL}
SKILLS = tuple(USUAL_PAIRS)
HITS, DEFENSE, POWER_UP, POWER_LEVEL = "Hits", "Defense", "Power Up", "Power Level"
TRAITS = (POWER_LEVEL, POWER_UP, HITS, DEFENSE, *CHARACTERISTICS, *SKILLS)
XP = Units.named("XP", "exp")

# These are the headings of the form's groups.
STARTING = "Starting Hits, Defense and Power Up"
CAMPAIGN = "Campaign budgets"
EXPERIENCE = "Experience"
BOUGHT = "Raises bought so far"

Score = Annotated[int, Quantity(most=MOST)]


@dataclass(frozen=True)
class Skills:
    awareness: Score = 0
    body: Score = 0
    control: Score = 0
    evasion: Score = 0
    fighting: Score = 0
    mind: Score = 0
    performance: Score = 0
    power: Score = 0
    ranged_weapon: Annotated[int, Quantity("Ranged Weapon", most=MOST)] = 0
    social: Score = 0
    technical: Score = 0
    weapon: Score = 0


@dataclass(frozen=True)
class Person(Character):
    """A Person holds the scores that a character was made with. Raises are kept apart, so that they can be undone."""

    mental: Score = 0
    combat: Score = 0
    physical: Score = 0
    move: Score = 0
    skills: Annotated[Skills, Record("Skills")] = Skills()
    hits: Annotated[int | None, Quantity(HITS, most=MOST_POINTS, group=STARTING)] = None
    defense: Annotated[int | None, Quantity(DEFENSE, most=MOST_POINTS, group=STARTING)] = None
    power_up: Annotated[int | None, Quantity(POWER_UP, most=MOST_POINTS, group=STARTING)] = None

    @property
    def pairs(self) -> Mapping[str, str]:
        """The pairs give the characteristic that each skill adds to."""
        return USUAL_PAIRS

    def bought_with_points(self) -> dict[str, int]:
        scores = {name: getattr(self, field_of(name)) for name in CHARACTERISTICS}
        return scores | {name: getattr(self.skills, field_of(name)) for name in self.pairs}

    def starting(self, hits: int, defense: int, power_up: int) -> dict[str, int]:
        """Return the starting Hits, Defense and Power Up: those given, except where the player has typed their own."""
        usual = {HITS: hits, DEFENSE: defense, POWER_UP: power_up}
        return {name: score if (own := getattr(self, field_of(name))) is None else own for name, score in usual.items()}


class Scores(dict[str, int]):
    """These are a character's scores, by the names in TRAITS.

    `pairs` gives the characteristic that each skill adds to.
    """

    pairs: Mapping[str, str] = USUAL_PAIRS

    @property
    def characteristics(self) -> Characteristics:
        return Characteristics(*(self[name] for name in CHARACTERISTICS))

    def total(self, skill: str) -> int:
        """Return what is added to 3d6 for a skill: its rating and its characteristic."""
        return self[skill] + self[self.pairs[skill]]

    def sum(self, names: Iterable[str]) -> int:
        return sum(self[name] for name in names)


@cache
def field_of(trait: str) -> str:
    """Return the name of the record's field for a trait: `Power Up` is `power_up`."""
    name = slug(trait).replace("-", "_")
    return name if name.isidentifier() and not iskeyword(name) else f"skill_{name}"


def figures(who: Person, now: Scores, usual: Mapping[str, int]) -> View:
    """Yield the scores as they stand, and beside each field what it has come to.

    `usual` holds the starting Hits, Defense and Power Up that the formulas give.
    """
    for name in (*CHARACTERISTICS, HITS, DEFENSE, POWER_UP):
        yield Value(field_of(name), now[name], name, minor=True)
    for name in CHARACTERISTICS:
        if now[name] != getattr(who, field_of(name)):
            yield Beside(field_of(name), f"{figure(now[name])} with raises")
    for name, score in usual.items():
        yield Beside(field_of(name), f"{figure(score)} if left blank")
    for name in now.pairs:
        yield Beside(f"skills.{field_of(name)}", f"total {figure(now.total(name))}")


def skill_grid(now: Scores, *more: Sequence[str | int]) -> Grid:
    rows = [(skill, adds_to, now[skill], now.total(skill)) for skill, adds_to in now.pairs.items()]
    return Grid("Skills: add 3d6 to the total", ("Skill", "Adds to", "Rating", "Total"), [*rows, *more])


def bill(basket: Sequence[Any], costs: Sequence[int], unspent: int) -> View:
    """Yield the cost beside each raise in the basket, then their total and what it would leave."""
    for place, cost in enumerate(costs):
        yield Beside(f"basket.{place}.points", f"{figure(cost)} XP")
    if basket:
        left = unspent - sum(costs)
        yield Beside(
            "basket",
            f"{figure(sum(costs))} XP, " + (f"{figure(-left)} short" if left < 0 else f"leaving {figure(left)}"),
        )
        yield Value("basket_xp", sum(costs), "In the basket", unit="XP", minor=True)


Spender = TypeVar("Spender", bound=Any)


def spent(who: Spender, costs: Sequence[int], bought: type) -> tuple[Spender, str]:
    """Move each raise in the `basket` to those `bought`, at today's price."""
    if not who.basket:
        raise InputError("Put a raise in the basket first.")
    number = max((each.basket for each in who.bought), default=0) + 1
    rows = [bought(**vars(each), xp=cost, basket=number) for each, cost in zip(who.basket, costs, strict=True)]
    words = f"Spent {figure(sum(costs))} XP on {counted(len(rows), 'raise')}."
    return replace(who, basket=(), bought=(*who.bought, *rows)), words


def refunded(who: Spender, wanted: type) -> tuple[Spender, str]:
    """Put the raises last bought back in the basket."""
    if not who.bought:
        raise InputError("No XP has been spent.")
    last = max(each.basket for each in who.bought)
    undone = [each for each in who.bought if each.basket == last]
    rows = [
        wanted(**{name: value for name, value in vars(each).items() if name not in ("xp", "basket")}) for each in undone
    ]
    kept = tuple(each for each in who.bought if each.basket != last)
    words = f"{figure(sum(each.xp for each in undone))} XP is yours again, and the raises are back in the basket."
    return replace(who, basket=(*rows, *who.basket), bought=kept), words
