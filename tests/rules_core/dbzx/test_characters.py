import pytest

from rules_core.dbzx import characters
from rules_core.dbzx.characters import BENCHMARKS, SKILLS
from rules_core.fuzion.characters import Characteristics

SILVER = Characteristics(mental=7, combat=16, physical=13, move=4)


@pytest.mark.parametrize(
    ("physical", "mental", "derived"),
    [(15, 5, (150, 75, 200)), (10, 5, (100, 50, 150)), (13, 7, (130, 65, 200)), (20, 5, (200, 100, 250))],
)
def test_derived_values_match_the_sample_characters(physical, mental, derived):
    assert (characters.hits(physical), characters.defense(physical), characters.power_up(physical, mental)) == derived


@pytest.mark.parametrize(
    ("skill", "rating", "total"),
    [("Awareness", 3, 10), ("Evasion", 8, 24), ("Performance", 12, 19), ("Power", 7, 23), ("Body", 0, 13)],
)
def test_silvers_skill_totals(skill, rating, total):
    assert characters.skill_total(SKILLS[skill], rating, SILVER) == total


@pytest.mark.parametrize(
    ("points", "hits", "left"), [(0, 0, 400), (2, 0, 385), (1, 0, 392), (-1, 0, 407), (4, -30, 400), (0, 50, 350)]
)
def test_the_exchange_rounds_down(points, hits, left):
    assert characters.exchanged_power_level(points, hits) == left


def test_bought_physical_brings_no_hits_to_sell():
    assert characters.sellable_hits(14, 4) == characters.sellable_hits(10, 0) == characters.sellable_hits(10, -4) == 100


def test_the_lists_are_whole():
    assert (len(SKILLS.rows), len(BENCHMARKS.rows)) == (12, 15)


@pytest.mark.parametrize(
    ("measure", "score", "names"),
    [
        ("power_level", 400, ["Master Roshi", "Yajirobe"]),
        ("power_level", 7_000_000, ["Trunks", None]),
        ("characteristic_points", 22, [None, "Bulma"]),
    ],
)
def test_neighbours_in_the_cast(measure, score, names):
    assert [who and who.name for who in characters.neighbours(measure, score)] == names
