import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import Bars, Faces
from calculators.dice.odds import BookNotation, odds, opposed
from calculators.door import calculate
from rules_core.dice.notation import Dialect


def ask(calculator=odds, **inputs):
    return calculate(calculator, inputs, {}).answer


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"dice": "3d6", "at_least": "11"}, {"mean": 10.5, "min": 3, "max": 18, "chance": 0.5}),
        ({"dice": "14000d6"}, {"mean": 49000, "min": 14000, "max": 84000}),
        ({"dice": "833d6", "at_least": "2916"}, {"chance": 0.5}),
        ({"dice": "4d6kh3"}, {"mean": 15869 / 1296}),
        ({"dice": "1d4 − 1", "at_least": "0"}, {"min": 0, "max": 3, "chance": 1}),
        ({"dice": "1d10 × 25"}, {"mean": 137.5}),
        ({"dice": "d%"}, {"min": 1, "max": 100}),
        ({"dice": "4dF", "at_least": "−3"}, {"min": -4, "max": 4, "chance": 80 / 81}),
        ({"dice": "d66"}, {"min": 11, "max": 66, "mean": 38.5}),
        ({"dice": "d8+d8"}, {"max": 16}),
        ({"dice": "d8+d8", "dialect.plus_keeps_highest": "true"}, {"max": 8, "mean": 93 / 16}),
        ({"dice": "d6 vs d6"}, {"win": 15 / 36, "tie": 6 / 36}),
        ({"dice": "4d6kh3+1", "shown": "6 1 3 4", "seed": "5"}, {"total": 14}),
    ],
)
def test_odds(inputs, expected):
    values = ask(**inputs)["values"]
    assert {name: values[name] for name in expected} == expected


def test_what_does_not_exist_is_left_out():
    assert ask(dice="d6!")["values"] == {"mean": 4.2, "min": 1}


@pytest.mark.parametrize(
    ("inputs", "field", "unfinished"),
    [
        ({"dice": "999999999d999999"}, "dice", False),
        ({"dice": "100000d6", "at_least": "350k"}, "dice", False),
        ({"dice": "2d0"}, "dice", False),
        ({"dice": "3d6+"}, "dice", True),
        ({"dice": "2d6", "shown": "3 9"}, "shown", False),
    ],
)
def test_refusals_name_their_field(inputs, field, unfinished):
    error = ask(**inputs)["error"]
    assert (error["field"], error.get("unfinished", False)) == (field, unfinished)


def test_a_roll_shows_each_die_and_follows_its_seed():
    outcome = odds.run({"dice": "4d6kh3", "seed": "1"}, {})
    (faces,) = (part.faces for part in outcome.parts if isinstance(part, Faces))
    assert len(faces) == 4
    assert outcome.numbers["total"] == sum(face for face, counts in faces if counts)
    assert ask(dice="100d100", seed="1") == ask(dice="100d100", seed="1") != ask(dice="100d100", seed="2")


def test_the_chart_marks_the_results_that_reach_the_target():
    (chart,) = (part for part in odds.run({"dice": "2d4", "at_least": "7"}, {}).parts if isinstance(part, Bars))
    assert [(label, height) for label, height, marked in chart.bars if marked] == [("7", 2 / 16), ("8", 1 / 16)]


def test_opposed():
    assert ask(opposed, yours="d6+1", theirs="d6")["values"] == {"win": 21 / 36, "tie": 5 / 36, "lose": 10 / 36}
    assert ask(opposed, yours="d6", theirs="d6", theirs_shown="4")["values"]["win_now"] == 2 / 6
    assert "Lose by 2" in str(ask(opposed, yours="d6", theirs="2d6", yours_shown="5", theirs_shown="3 4"))
    assert ask(opposed, yours="d6", theirs="d0")["error"]["field"] == "theirs"


def test_every_dialect_can_be_chosen():
    *boxes, menu = odds.form.fields[-1].fields
    chosen = [BookNotation(*[True] * len(boxes), option.value).dialect for option in menu.options]
    assert {member for dialect in chosen for member in dialect} == set(Dialect)


def headline(**inputs):
    return [(value.label, value.text) for value in odds.run(odds.opens | inputs, {}).values if not value.minor]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"dice": "4dF"}, [("Average", "0")]),
        ({"dice": "4dF", "at_least": "11"}, [("Average", "0")]),
        ({"dice": "2d6>=5"}, [("At least one success", "55.6%"), ("If you meant the total", "83.3%")]),
        (
            {"dice": "3d10>=8", "shown": "8 9 1", "at_least": "2"},
            [("Successes", "2"), ("2 or more", "21.6%"), ("If you meant the total", "96.5%")],
        ),
        ({"dice": "10d10>=8"}, [("At least one success", "97.2%"), ("Average successes", "3")]),
        ({"dice": "10d10>=8", "at_least": "3"}, [("3 or more", "61.7%"), ("Average successes", "3")]),
        ({"dice": "3d6<=12"}, [("12 or less", "74.1%")]),
        ({"dice": "2d6>=7", "at_least": "11"}, [("7 or more", "58.3%")]),
        ({"dice": "1d20+5 vs DC 15"}, [("15 or more", "55%")]),
        ({"dice": "1d20+5 vs 15"}, [("15 or more", "55%"), ("Win", "50%"), ("Tie", "5%"), ("Lose", "45%")]),
        ({"dice": "d6 >= d6"}, [("Succeeds", "58.3%")]),
        ({"dice": "d20+5 vs d20", "shown": "4 12"}, [("Result", "Lose by 3")]),
        ({"dice": "d20+5 vs 15", "shown": "22"}, [("Result", "Win by 7")]),
        ({"dice": "d20+5 vs 15", "shown": "12"}, [("Result", "Win by 2")]),
        ({"dice": "d20+5 vs 15", "shown": "=12"}, [("Result", "Lose by 3")]),
        (
            {"dice": "d20+5 vs DC 15", "shown": "22"},
            [("Result", "Success"), ("Your dice", "22"), ("15 or more", "55%")],
        ),
        ({"dice": "3d6<=12", "shown": "4 5 6"}, [("Result", "Failure"), ("Your dice", "15"), ("12 or less", "74.1%")]),
    ],
)
def test_the_headline_answers_what_the_dice_ask(inputs, expected):
    assert headline(**inputs) == expected


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"dice": "2d6>=5"}, "write (2d6) ≥ 5: that is 83.3%"),
        ({"dice": "1+2d6>=5"}, "write (1 + 2d6) ≥ 5: that is 91.7%"),
        ({"dice": "d20+5", "shown": "12"}, "If it is your total, type =12"),
    ],
)
def test_a_second_reading_is_offered(inputs, words):
    assert any(words in remark["text"] for remark in ask(**inputs)["remarks"])


typed = st.lists(st.sampled_from([*"d6d20!+-*/() ", "kh", "vs", ">=", "d6", "3d4"]), max_size=6).map("".join)


@settings(max_examples=150)
@given(typed, typed, st.sampled_from(["", "3", "1 2 3", "-", "+"]))
def test_any_text_gives_an_answer_or_blames_a_field(first, second, shown):
    for answer in ask(dice=first, shown=shown, seed="1"), ask(opposed, yours=first, theirs=second, yours_shown=shown):
        assert answer["ok"] or answer["error"]["field"]
