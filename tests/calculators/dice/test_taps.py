from fractions import Fraction

import pytest

from calculators.dice.taps import look_up, roll

ROWS = [[[1, 73]], [[75, 89]], [[89, 95]], [[96, None]]]


def on_table(dice="d100", modified=False, **sent):
    return look_up({"dice": dice, "dialect": "", "rows": ROWS, "modified": modified, **sent})


def test_a_tap_gives_the_total_and_its_odds():
    values = roll({"dice": "d8+d8", "dialect": "plus-keeps-highest", "seed": "3"})["values"]
    assert values["chance"] == 1 - Fraction(values["total"] - 1, 8) ** 2
    assert values["mean"] == 93 / 16


def test_dice_past_the_limit_for_odds_still_roll():
    answer = roll({"dice": "40000d6", "dialect": "", "seed": "3"})
    assert list(answer["values"]) == ["total", "mean"]
    assert "work limit" in answer["html"]["details"]


@pytest.mark.parametrize(
    ("sent", "rows", "text"),
    [
        ({"shown": "73"}, [0], "73"),
        ({"shown": "00"}, [3], "100"),
        ({"shown": "74"}, [], "74: the table has no row for that"),
        ({"shown": "89"}, [1, 2], "89: the table has more than one row for that"),
        ({"shown": "92+10", "modified": True}, [3], "102"),
        ({"shown": "3, 4", "dice": "2d6", "modified": True}, [0], "[3, 4] = 7"),
    ],
)
def test_real_dice_find_their_row(sent, rows, text):
    answer = on_table(**sent)
    assert (answer["rows"], answer["text"]) == (rows, text)


def test_a_face_that_the_die_lacks_is_refused():
    assert on_table(shown="102")["error"]["message"] == "A d100 cannot show 102."


def test_a_table_is_rolled_from_its_seed():
    assert {row for seed in range(200) for row in on_table(seed=str(seed))["rows"]} == {0, 1, 2, 3}
