"""A tapped roll, a calculator and an action all say what was rolled, in one shape."""

from fractions import Fraction
from html import unescape

import pytest

from calculators import Value
from calculators.dice.taps import roll
from calculators.markup import Links, fragments
from calculators.rolled import Rolled, rolled_result
from tests.actions import Bout
from tests.books import DECLARED
from tests.folders import read_files

FENCES = """
    # Fen

    ```calculator blow
    inputs:
      armour: 1
    values:
      total: d20
      swing: d6 + 2
      damage: swing - armour if total > 10 else 0
    ```

    ```calculator bite
    values:
      damage: |
        'a "big" one' if d2 = 2 else "a nip"
    ```
    """


@pytest.fixture(scope="module")
def fences(tmp_path_factory):
    return read_files(tmp_path_factory.mktemp("fen"), {"index.md": FENCES}).site.declarations.calculators


def tapped(dice, **numbers):
    reply = roll({"dice": dice, "dialect": "", "seed": "3", "numbers": numbers})
    return [Rolled(**each) for each in reply["rolled"]]


def test_a_tapped_roll_is_an_amount_unless_it_is_a_check():
    assert tapped("2d1 + «Might»", Might="4") == [Rolled("", "2d1 + 4", 6, is_amount=True)]
    assert tapped("2d1 + 1 >= 2") == [Rolled("", "2d1 + 1 >= 2", 3, is_amount=False)]


def test_an_action_tells_each_roll_and_offers_none_as_an_amount():
    bout = Bout("dbzx.character").sample("Silver").sample("Bizarre")
    card = bout.card("Silver", "Heavenly Thunder Strike", "Bizarre")
    assert card.reply()["rolled"] == []
    card.dice("Control", "3 4 4").dice("To hit", 17, 10).dice("Damage", 175)
    assert [Rolled(**each) for each in card.reply()["rolled"]] == [
        Rolled("Control", "3d6", 11),
        Rolled("To hit", "3d6", 17),
        Rolled("To hit", "3d6", 10),
        Rolled("Damage", "100d6", 175),
    ]


def test_an_action_marks_every_refused_box_of_a_step_at_once():
    bout = Bout("dbzx.character").sample("Silver").sample("Bizarre")
    card = bout.card("Silver", "Heavenly Thunder Strike", "Bizarre").dice("Control", 11).dice("To hit", 19, 2)
    reply = card.reply(seed=1)
    assert (reply["body"].count("aria-invalid"), reply["entry"]) == (2, None)


def test_a_calculator_has_rolled_nothing_until_it_has_a_seed_or_real_dice():
    odds = DECLARED.calculators["dice.odds"]
    assert not odds.run({"dice": "2d1"}, {}).rolled
    assert odds.run({"dice": "2d1", "seed": "5"}, {}).rolled == [Rolled("Rolled", "", 2, is_amount=True)]
    assert odds.run({"dice": "2d6", "shown": "3 4"}, {}).rolled == [Rolled("Your dice", "", 7, is_amount=True)]


def test_the_roll_to_hit_is_not_offered_while_the_damage_is_still_to_be_rolled(fences):
    blow = fences["book.blow"]
    assert not blow.run({"armour": "1", "total_shown": "15"}, {}).rolled
    rolled = blow.run({"armour": "1", "total_shown": "15", "swing_shown": "5"}, {}).rolled
    assert rolled == [Rolled("Damage", "", 6, is_amount=True)]


def test_a_result_in_words_is_no_amount_and_stays_inside_its_attribute(fences):
    outcome = fences["book.bite"].run({"damage_shown": "2"}, {})
    assert not outcome.rolled
    written = fragments(outcome, Links({}, ""))["headline"].partition('data-value="')[2].partition('"')[0]
    assert unescape(written) == r'"a \"big\" one"'


@pytest.mark.parametrize(
    ("numbers", "result"),
    [
        ({"total": 15, "damage": 4}, ("damage", 4)),
        ({"hurt": 3, "hurt_mean": 2.5, "total": 15}, ("total", 15)),
        ({"bonus": 2, "hit": True, "hit_mean": 0.5, "hurt": 3, "hurt_mean": 2.5}, ("hurt", 3)),
        ({"damage": Fraction(7, 2), "total": 15}, None),
        ({"damage": 4.0}, ("damage", 4)),
        ({"bonus": 2}, None),
    ],
)
def test_a_calculators_result_is_its_damage_else_its_total_else_what_depends_on_the_dice(numbers, result):
    values = [Value(name, number, name) for name, number in numbers.items()]
    assert [(each.label, each.total) for each in rolled_result(values, has_seed=True)] == ([result] if result else [])
