"""These records hold what a player writes on a Navi's sheet and on an Operator's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from calculators import Choice, Quantity, Rows, Text, Units
from calculators.sheets import Character
from rules_core import slug
from rules_core.megaman import samples
from rules_core.megaman.creation import Build, Taken, Trained
from rules_core.megaman.skills import SKILLS, Skill, linked_attribute
from rules_core.megaman.traits import ADVANTAGES, DISADVANTAGES, Modifiers, Trait, skill_modifiers
from rules_core.megaman.types import NAVI_ATTRIBUTES, OPERATOR_ATTRIBUTES, TYPES, Attribute, NaviType, final_attributes

UPGRADES = "Zenni and upgrades"
Rank = Annotated[int, Quantity(most=1000)]
_TWO_LINKS = [skill for skill in SKILLS if len(skill.links) > 1]


def _names(attributes: Iterable[Attribute]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(attribute.value for attribute in attributes))


def field_of(attribute: Attribute) -> str:
    return attribute.name.lower()


@dataclass(frozen=True)
class Learnt:
    """A character has learnt this skill to this rating. `link` matters only if the skill has two attributes."""

    skill: Annotated[Skill, Choice("Skill", of=SKILLS)]
    rating: Rank = 0
    link: Annotated[
        str | None,
        Choice(
            "Linked to",
            of=_names([link for skill in _TWO_LINKS for link in skill.links] or Attribute),
            hint="If none, the higher",
            shown_for=tuple(slug(skill.name) for skill in _TWO_LINKS) or ("-",),
        ),
    ] = None


@dataclass(frozen=True)
class Advantage:
    trait: Annotated[Trait, Choice("Advantage", of=ADVANTAGES)]
    rating: Annotated[int | None, Quantity("Rating", most=100)] = None


@dataclass(frozen=True)
class Disadvantage:
    trait: Annotated[Trait, Choice("Disadvantage", of=DISADVANTAGES)]
    rating: Annotated[int | None, Quantity("Rating", most=100)] = None


@dataclass(frozen=True)
class Upgrade:
    attribute: Annotated[Attribute, Choice("+1 to")]


@dataclass(frozen=True)
class _NaviScores(Character):
    type: Annotated[NaviType, Choice("Type", of=TYPES)] = TYPES["balance"]
    element: Annotated[str, Text("Element", longest=40, hint="Paid for in freebies")] = ""
    strength: Rank = 0
    quickness: Rank = 0
    defense: Rank = 0
    special: Rank = 0
    intelligence: Rank = 0
    charm: Rank = 0
    hit_die: Annotated[int | None, Quantity("Hit die showed", least=1, most=100)] = None


@dataclass(frozen=True)
class _OperatorScores(Character):
    strength: Rank = 0
    quickness: Rank = 0
    will_power: Annotated[int, Quantity("Will Power", most=1000)] = 0
    intelligence: Rank = 0
    charm: Rank = 0


@dataclass(frozen=True)
class Partner(Character):
    """A Partner is a Navi or an Operator. These are the fields that both have, which come after their attributes."""

    skills: Annotated[tuple[Learnt, ...], Rows("Skills", each="Skill", most=60)] = ()
    advantages: Annotated[tuple[Advantage, ...], Rows("Advantages", each="Advantage", most=30)] = ()
    disadvantages: Annotated[tuple[Disadvantage, ...], Rows("Disadvantages", each="Disadvantage", most=30)] = ()
    extra_skill_points: Annotated[int, Quantity("Extra skill points", most=1000, hint="Bought with freebies")] = 0
    zenni: Annotated[int, Quantity("Zenni", most=10**15, units=Units.named("Zenni", "z", "zenny"), group=UPGRADES)] = 0
    upgrades: Annotated[tuple[Upgrade, ...], Rows("Upgrades", each="Upgrade", most=40, group=UPGRADES)] = ()

    @property
    def kind(self) -> NaviType | None:
        return self.type if isinstance(self, Navi) else None

    @property
    def build(self) -> Build:
        """The build is the character as made, before any upgrade."""
        return Build(
            self.kind,
            {each: getattr(self, field_of(each)) for each in (NAVI_ATTRIBUTES if self.kind else OPERATOR_ATTRIBUTES)},
            [Trained(each.skill, each.rating, Attribute(each.link) if each.link else None) for each in self.skills],
            [_taken(each) for each in self.advantages],
            [_taken(each) for each in self.disadvantages],
            isinstance(self, Navi) and bool(self.element),
            self.extra_skill_points,
        )

    @property
    def scores(self) -> dict[Attribute, int]:
        raised = [each.attribute for each in self.upgrades]
        return {
            each: score + raised.count(each) for each, score in final_attributes(self.build.bought, self.kind).items()
        }

    @property
    def traits(self) -> list[Trait]:
        return [each.trait for each in self.advantages] + [each.trait for each in self.disadvantages]

    @property
    def is_slow(self) -> bool:
        return DISADVANTAGES["slow-reactions"] in self.traits

    def link(self, skill: Skill) -> Attribute:
        chosen = next((Attribute(each.link) for each in self.skills if each.skill == skill and each.link), None)
        return linked_attribute(skill, self.scores, chosen)

    def pool(self, skill: Skill) -> tuple[int, bool, Modifiers]:
        """Return the dice for a skill, whether they are its attribute's by defaulting, and what changes the roll."""
        rating = max((each.rating for each in self.skills if each.skill == skill), default=0)
        modifiers = skill_modifiers(skill, self.link(skill), self.kind, self.traits)
        return (rating or max(0, self.scores[self.link(skill)])) + modifiers.dice, not rating, modifiers


def _taken(row: Advantage | Disadvantage) -> Taken:
    return Taken(row.trait, row.trait.least if row.rating is None else row.rating)


@dataclass(frozen=True)
class Navi(Partner, _NaviScores):
    pass


@dataclass(frozen=True)
class Operator(Partner, _OperatorScores):
    pass


VOLTMAN = Navi(
    name="VoltMan",
    type=TYPES["quick"],
    element="Electric",
    skills=tuple(Learnt(each.skill, each.rating) for each in samples.VOLTMAN.skills),
    advantages=tuple(Advantage(*each) for each in samples.VOLTMAN.advantages),
    **{field_of(each): score for each, score in samples.VOLTMAN.bought.items()},  # type: ignore[arg-type]
)
