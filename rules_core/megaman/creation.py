"""These rules make a Navi or an Operator: they total its three budgets, and list what a GM would query."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules_core import Rule, Standing, figure, rule, show
from rules_core.megaman.rates import RATES
from rules_core.megaman.skills import Skill, linked_attribute, pricing_for, skill_cost, skill_points
from rules_core.megaman.traits import Trait, opposite_traits
from rules_core.megaman.types import INTELLIGENCE, Attribute, NaviType, Scores, final_attributes

ATTRIBUTE_POINTS = RATES.figure("Attribute points")
FREEBIES = RATES.figure("Starting freebies")
MOST_FREEBIES = RATES.figure("Most freebies")
ELEMENT_COST = RATES.figure("Freebies per element")
SKILL_POINT_COST = RATES.figure("Freebies per skill point")


class Budget(NamedTuple):
    """A budget is one kind of points for making a character: how many are spent, and how many there are."""

    spent: int | Fraction
    total: int

    @property
    def left(self) -> int | Fraction:
        return self.total - self.spent


class Trained(NamedTuple):
    """A character has this skill at this rating. `link` matters only for a skill that offers a choice of attribute."""

    skill: Skill
    rating: int
    link: Attribute | None = None


class Taken(NamedTuple):
    """A character has taken this advantage or disadvantage at this rating."""

    trait: Trait
    rating: int


class Build(NamedTuple):
    """A build is a new character.

    An Operator has no `kind`. `bought` holds the attributes before the type's modifiers.
    """

    kind: NaviType | None
    bought: Scores
    skills: Sequence[Trained] = ()
    advantages: Sequence[Taken] = ()
    disadvantages: Sequence[Taken] = ()
    element: bool = False
    extra_skill_points: int = 0


@rule("megaman.attributes", Standing.OURS)
def attribute_budget(bought: Scores) -> Budget:
    budget = Budget(sum(bought.values()), ATTRIBUTE_POINTS)
    show(f"At a point a rank, attributes take {budget.spent} of {budget.total}")
    return budget


@rule("megaman.skill-points")
def skill_budget(build: Build) -> Budget:
    scores = final_attributes(build.bought, build.kind)
    spent = Fraction(0)
    for skill, rating, chosen in build.skills:
        link = linked_attribute(skill, scores, chosen)
        spent += skill_cost(rating, max(scores[link], 0), pricing_for(build.kind, link))
    return Budget(spent, skill_points(scores[INTELLIGENCE], build.extra_skill_points))


@rule("megaman.freebies")
def freebie_budget(advantages: int, disadvantages: int, *, element: bool = False, extra_points: int = 0) -> Budget:
    """Return the freebies spent and available. `advantages` and `disadvantages` are the sums of their ratings."""
    total = min(FREEBIES + disadvantages, MOST_FREEBIES)
    show(f"{FREEBIES} to start + {disadvantages} from disadvantages = {FREEBIES + disadvantages}")
    if total < FREEBIES + disadvantages:
        show(f"Freebies stop at {MOST_FREEBIES} in all", Standing.INFERRED)
    costs = {"advantages": advantages, "an element": ELEMENT_COST if element else 0}
    costs["skill points"] = SKILL_POINT_COST * extra_points if extra_points else 0
    if spent := sum(costs.values()):
        show(f"Spent: {' + '.join(f'{cost} on {what}' for what, cost in costs.items() if cost)} = {spent}")
    return Budget(spent, total)


def budgets(build: Build) -> dict[str, Budget]:
    return {
        "attribute points": attribute_budget(build.bought),
        "skill points": skill_budget(build),
        "freebies": freebie_budget(
            sum(taken.rating for taken in build.advantages),
            sum(taken.rating for taken in build.disadvantages),
            element=build.element,
            extra_points=build.extra_skill_points,
        ),
    }


def warnings(build: Build) -> Iterator[tuple[str, Rule[..., Any]]]:
    """Yield a warning, with its rule, for whatever breaks a rule or needs the GM's word.

    Unspent points are no fault.
    """
    rules: tuple[Rule[..., Any], ...] = (attribute_budget, skill_budget, freebie_budget)
    for (name, budget), broken in zip(budgets(build).items(), rules, strict=True):
        if budget.left < 0:
            yield f"Too many {name}: {figure(budget.spent)} spent of {figure(budget.total)}.", broken
    for attribute, score in final_attributes(build.bought, build.kind).items():
        if score < 1:
            yield f"{attribute.value} comes to {figure(score)}: it should be at least 1.", final_attributes
    if build.kind and needs_consent(build.kind):
        yield f"The {build.kind.name} type needs the GM's consent.", needs_consent
    if build.element and not build.kind:
        yield "Only a Navi can have an element.", freebie_budget
    if FREEBIES + sum(taken.rating for taken in build.disadvantages) > MOST_FREEBIES:
        yield f"Disadvantages give at most {MOST_FREEBIES - FREEBIES} freebies.", freebie_budget
    taken = [*build.advantages, *build.disadvantages]
    for trait, rating in taken:
        if not trait.least <= rating <= trait.most:
            allowed = trait.least if trait.least == trait.most else f"{trait.least} to {trait.most}"
            yield f"{trait.name} is rated {allowed}, not {rating}.", freebie_budget
    traits = [each.trait for each in taken]
    for name in _repeated([trait.name for trait in traits if not trait.repeatable]):
        yield f"{name} can be taken only once.", freebie_budget
    for name in _repeated([each.skill.name for each in build.skills]):
        yield f"{name} can be taken only once.", skill_budget
    for one, other in opposite_traits(traits):
        yield f"{one} and {other} contradict each other.", opposite_traits


@rule("megaman.lucky-type")
def needs_consent(kind: NaviType) -> bool:
    return kind.needs_consent


def _repeated(names: Sequence[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if names.count(name) > 1]
