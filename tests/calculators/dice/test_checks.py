"""A check succeeds or fails, wherever it is written, and is never an amount."""

import operator
import re
from fractions import Fraction
from itertools import product

import pytest

from calculators.dice import taps
from calculators.dice.odds import odds
from rules_core import InputError
from rules_core.dice import Roller
from rules_core.dice.notation import chance, distribution, parse, read_roll, roll, write
from rules_core.dice.notation.prose import find_dice
from rules_core.dice.notation.tree import is_check
from tests.salt_road import ask, fenced

SIGNS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt, "=": operator.eq}
TOTALS = {
    "d20": ([20], sum),
    "1d100": ([100], sum),
    "5+d20": ([20], lambda faces: 5 + faces[0]),
    "20-d20": ([20], lambda faces: 20 - faces[0]),
    "2*d10": ([10], lambda faces: 2 * faces[0]),
    "1d4+1d20": ([4, 20], sum),
    "2d6+d8": ([6, 6, 8], sum),
    "2d20kl1": ([20, 20], min),
    "d20ro1": ([20, 20], lambda faces: faces[1] if faces[0] == 1 else faces[0]),
}
TARGETS = {"7": 7, "15": 15, "15-3": 12, "65 - 20": 45, "3*2": 6, "15/2": 7, "(4+4)": 8, "-1": -1}


def tap(dice, **sent):
    return taps.roll({"dice": dice, "dialect": "", "seed": "3", **sent})


@pytest.mark.parametrize(("dice", "sign"), list(product(TOTALS, SIGNS)))
def test_the_odds_of_a_check_are_those_of_counting_every_throw(dice, sign):
    sides, total = TOTALS[dice]
    totals = [total(faces) for faces in product(*(range(1, each + 1) for each in sides))]
    for written, target in TARGETS.items():
        check = parse(f"{dice}{sign}{written}")
        counted = Fraction(sum(SIGNS[sign](each, target) for each in totals), len(totals))
        assert is_check(check)
        assert chance(check, 1).value == distribution(check).mean == counted
        assert parse(write(check)) == check


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("6d8>=5", 3),
        ("6d8>=5+1", 4),
        ("2+6d8>=5", 5),
        ("3d6>=5 + d8>=5", Fraction(3, 2)),
        ("d6>=4 + d8>=5", 1),
        ("(d6>=4)*10", 5),
        ("max(d6>=4, d8>=5)", Fraction(3, 4)),
    ],
)
def test_a_pool_still_counts_its_successes(dice, mean):
    pool = parse(dice)
    assert not is_check(pool)
    assert distribution(pool).mean == mean
    assert parse(write(pool)) == pool


def test_brackets_never_make_a_count_of_a_check():
    assert parse("(d20<=7)") == parse("d20<=7")
    for dice in ("(d100<=65-20)", "(5+d20>=15)", "5<=d20<=15"):
        with pytest.raises(InputError, match="Expected"):
            parse(dice)


def test_a_seed_rolls_the_same_die_with_a_target_as_without():
    for seed in range(40):
        face = Roller(seed).die(20)
        assert roll(parse("d20<=7"), Roller(seed)).total == (face <= 7)
        values = tap("d20<=7", seed=str(seed))["values"]
        assert (values["success"], values["total"]) == (face <= 7, face)


@pytest.mark.parametrize(("shown", "passes"), [("10", 1), ("11", 0), ("3 3 4", 1)])
def test_a_real_total_is_held_to_a_target_that_is_a_sum(shown, passes):
    assert read_roll(parse("3d6<=12-2"), shown).total == passes


@pytest.mark.parametrize(
    ("dice", "odds_of_it"),
    [
        ("d20 <= 7", 0.35),
        ("1d20 >= 15", 0.3),
        ("d100 <= 65 - 20", 0.45),
        ("d20>=15-3", 0.45),
        ("d20 ≥ (15 − 3)", 0.45),
        ("5+d20>=15", 0.55),
        ("1d4+1d20>=15", 0.425),
        ("d6 - 3 >= -1", 5 / 6),
    ],
)
def test_a_check_in_the_text_and_on_the_dice_page_gives_its_verdict_first(dice, odds_of_it):
    (found,) = find_dice(f"To save, roll {dice}. Then run.")
    assert found.expression == parse(dice)
    reply, outcome = tap(dice), odds.run({"dice": dice, "seed": "3"}, {})
    assert re.findall(r'name="(\w+)"', reply["html"]["headline"]) == ["success", "total", "chance"]
    assert [value.name for value in outcome.values if not value.minor] == ["success", "total", "chance"]
    assert reply["values"]["chance"] == outcome.numbers["chance"] == odds_of_it
    assert not reply["rolled"][0]["is_amount"]
    assert not outcome.rolled


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("Roll d20 <= STR to save.", "d20 <= «STR»"),
        ("Roll d20 ≤ your Strength - 2.", "d20 ≤ «Strength» - 2"),
        ("Roll d20 >= DC 15.", "d20"),
        ("Roll d6 > see below.", "d6"),
    ],
)
def test_a_target_is_asked_for_if_it_surely_names_a_number(text, notation):
    assert [found.notation for found in find_dice(text)] == [notation]


def test_a_margin_is_no_amount():
    assert not tap("d20+5 vs 15")["rolled"][0]["is_amount"]
    assert not odds.run({"dice": "d20+5 vs 15", "shown": "12"}, {}).rolled


def test_a_check_in_a_result_gives_its_verdict_and_its_roll(tmp_path):
    assert tap("d1+3 <= 7", brief=True)["text"] == "Success (4)"
    book = fenced(tmp_path, "{d1+3 <= 7}, {d1 > 1}, {d1+3}", kind="generator")
    assert ask(book, "it", seed=1)["shown"][0]["text"] == "Success (4), Failure (1), 4"


@pytest.mark.parametrize("formula", ["d100<=65-20", 'dice("d100<=65-20")', "save"])
def test_a_check_in_a_formula_is_yes_or_no(tmp_path, formula):
    book = fenced(tmp_path, f"inputs:\n  save: d100<=65-20\nvalues:\n  passes: {formula}")
    assert ask(book, "it", save="d100<=65-20")["values"] == {"passes_chance": 0.45}
    for shown, passes in ("45", True), ("46", False):
        outcome = book.site.declarations.calculators["book.it"].run({"save": "d100<=65-20", "passes_shown": shown}, {})
        assert outcome.numbers["passes"] is passes
        assert not outcome.rolled


@pytest.mark.parametrize(
    ("values", "amounts"),
    [
        (["total: d1 + 14", "hit: total >= 15"], []),
        (["total: d1 + 14", "margin: total - 15", "hit: margin >= 0"], []),
        (["total: d1 + 14", "hurt: d1 + 2 if total >= 15 else 0"], [3]),
        (["damage: d1 + 9", "maimed: damage >= 10"], [10]),
        (["total: d1 + 4", "high: chance(total >= 5)"], [5]),
    ],
)
def test_a_formula_never_offers_the_roll_of_its_check_as_damage(tmp_path, values, amounts):
    book = fenced(tmp_path, "\n  ".join(["values:", *values]))
    rolled = book.site.declarations.calculators["book.it"].run({"seed": "1"}, {}).rolled
    assert [each.total for each in rolled] == amounts
