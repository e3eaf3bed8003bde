import pytest

from rules_core.megaman.creation import Build, Taken, Trained, budgets, skill_budget, warnings
from rules_core.megaman.samples import VOLTMAN
from rules_core.megaman.skills import SKILLS
from rules_core.megaman.traits import (
    ADVANTAGES,
    DISADVANTAGES,
    Modifiers,
    rerolls_a_session,
    skill_modifiers,
    with_inner_power,
)
from rules_core.megaman.types import (
    CHARM,
    INTELLIGENCE,
    QUICKNESS,
    STRENGTH,
    TYPES,
    WILL_POWER,
    final_attributes,
    guarding_defense,
)
from rules_core.megaman.upgrades import upgrades_affordable, upgrades_cost

TRAITS = {trait.name: trait for trait in (*ADVANTAGES, *DISADVANTAGES)}
OPERATOR = Build(None, {STRENGTH: 2, QUICKNESS: 4, WILL_POWER: 6, INTELLIGENCE: 6, CHARM: 5})


def taken(*names):
    return [Taken(TRAITS[name], TRAITS[name].least) for name in names]


def test_the_lists_are_whole():
    assert [len(table.rows) for table in (SKILLS, ADVANTAGES, DISADVANTAGES, TYPES)] == [37, 18, 19, 9]
    assert [sum(kind.modifiers.values()) for kind in TYPES] == [4] * 7 + [2, 4]
    assert [sum(trait.least for trait in table) for table in (ADVANTAGES, DISADVANTAGES)] == [35, 38]


def test_voltman_spends_everything():
    assert list(budgets(VOLTMAN).values()) == [(23, 23), (25, 25), (5, 5)]
    assert list(final_attributes(VOLTMAN.bought, VOLTMAN.kind).values()) == [3, 8, 3, 5, 5, 3]
    assert not list(warnings(VOLTMAN))


@pytest.mark.parametrize(
    ("build", "trained", "budget"),
    [
        (VOLTMAN, Trained(SKILLS["cannon-chips"], 5), (7, 25)),
        (VOLTMAN, Trained(SKILLS["busters"], 10), (10, 25)),
        (VOLTMAN._replace(kind=TYPES["balance"]), Trained(SKILLS["cannon-chips"], 5), (3.5, 30)),
        (OPERATOR._replace(extra_skill_points=2), Trained(SKILLS["tracking"], 7), (8, 32)),
        (OPERATOR, Trained(SKILLS["interrogation"], 5), (5, 30)),
        (OPERATOR, Trained(SKILLS["interrogation"], 5, STRENGTH), (8, 30)),
    ],
)
def test_a_skill_is_priced_by_type_and_link(build, trained, budget):
    assert skill_budget(build._replace(skills=[trained])) == budget


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"extra_skill_points": 1}, "Too many freebies: 7 spent of 5."),
        ({"kind": TYPES["lucky"], "skills": ()}, "The Lucky type needs the GM's consent."),
        (
            {"kind": TYPES["ninja"], "skills": (), "bought": {**VOLTMAN.bought, STRENGTH: 2}},
            "Strength comes to 0: it should be at least 1.",
        ),
        ({"disadvantages": taken("Blind", "Nemesis")}, "Disadvantages give at most 5 freebies."),
        ({"advantages": taken("Wealth"), "disadvantages": taken("Poor")}, "Wealth and Poor contradict each other."),
        ({"advantages": taken("Dedication", "Dedication")}, "Dedication can be taken only once."),
        ({"advantages": [Taken(TRAITS["Ally"], 1)]}, "Ally is rated 2 to 3, not 1."),
        ({"advantages": taken("Net Contact", "Net Contact")}, None),
        ({"kind": None, "bought": OPERATOR.bought, "skills": ()}, "Only a Navi can have an element."),
    ],
)
def test_warnings(changes, said):
    assert [text for text, _ in warnings(VOLTMAN._replace(**changes))] == ([said] if said else [])


@pytest.mark.parametrize(
    ("skill", "names", "when", "expected"),
    [
        ("evade", ["Clumsy", "Slow Reactions"], {}, Modifiers(roll=-3)),
        ("move-silently", [], {}, Modifiers(target=-2)),
        ("acting", ["Keen Liar", "Clumsy", "Empathic Bond"], {}, Modifiers(dice=1)),
        ("hacking", ["Empathic Bond", "Dedication"], {"together": True, "gruelling": True}, Modifiers(roll=2)),
        ("tracking", ["Blind"], {}, Modifiers(roll=-10)),
        ("spot", ["Blind"], {}, Modifiers(forbidden=True)),
        ("listen", ["Blind", "Enhanced Senses"], {"senses": ["hearing"]}, Modifiers(roll=1)),
    ],
)
def test_a_ninjas_modifiers(skill, names, when, expected):
    skill = SKILLS[skill]
    assert skill_modifiers(skill, skill.links[0], TYPES["ninja"], [TRAITS[name] for name in names], **when) == expected


def test_gifts():
    assert rerolls_a_session(TYPES["lucky"], [TRAITS["Lucky"]]) == 2
    assert rerolls_a_session(None, []) == 0
    assert guarding_defense(7) == 21
    assert with_inner_power({STRENGTH: 3}) == {STRENGTH: 6}


@pytest.mark.parametrize("owned", range(4))
def test_upgrades_backwards_agree_with_forwards(owned):
    for count in range(1, 9):
        cost = upgrades_cost(count, owned)
        assert upgrades_affordable(cost, owned) == (count, 0)
        assert upgrades_affordable(cost - 1, owned)[0] == count - 1
