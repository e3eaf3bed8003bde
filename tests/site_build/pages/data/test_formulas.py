"""What a formula means, and that nothing else gets through."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.data.evaluating import Evaluator, Gap, Node
from rules_core.dice.notation import Dialect
from site_build.pages.data.formulas.compiler import Formulas
from site_build.pages.data.mistakes import MistakeError
from tests.site_build.pages.data.random_formulas import NO_ANSWER, RandomFormulas


def solved(*formulas, dialect=Dialect.COMMON):
    """The outcomes of the last. The formulas are named a, b, c and so on."""
    compiler = Formulas(lambda name: None, list, dialect)
    nodes = {name: Node(compiler.add(name, text), None, dialect.names) for name, text in zip("abcef", formulas)}  # noqa: B905
    return Evaluator(nodes).solve(list(nodes.items()), {}).get(list(nodes)[-1])


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("0.1 + 0.2 = 0.3", True),
        ("7 / 2", Fraction(7, 2)),
        ("-7 // 2", -4),
        ("7 % 4", 3),
        ("50% + 3", Fraction(7, 2)),
        ("round(2.5) + round(3.5)", 7),
        ("round(2.345, 2)", Fraction("2.35")),
        ("floor(2.9) * ceil(2.1) + abs(-4)", 10),
        ("=MAX(1; 2; 3) × 2 ^ 3 ÷ 4 − 1", 5),
        ('IF(AND(1 <> 2, OR(no, 2 ≥ 2), NOT(no)), "Hit", "Miss")', "Hit"),
        ("1 if (2 > 3) else 2 if not (1 < 2 < 2) else 3", 2),
        ("0 if yes else 1 / 0", 0),
        ("3 in (1, 3) and 2 not in [1, 3]", True),
        ("yes + yes", 2),
        ("AND(3, 4) * 2 + OR(0, 5) + (0 or 10)", 13),
        ("MIN(20,100) + IF(yes,100,200) + MAX(1, 2, 300) + MAX(1,MIN(2,400),3)", 423),
        ("(-3)^2 - (3^2) + -(2^2) + (2^3)^2 + 2^(1^2) + 2^-1", Fraction(125, 2)),
        ("7%4 + mean(d% - 1) + 10 % (-3)", Fraction(101, 2)),
        ("chance(2d6 >= 8)", Fraction(5, 12)),
        ("mean(4d6kh3)", Fraction(15869, 1296)),
        ('chance(dice("3d6>=5") = 3)', Fraction(1, 27)),
        ("mean(dice(d4, 6))", Fraction(35, 4)),
        ("mean(dice(1, 66))", Fraction(67, 2)),
    ],
)
def test_a_formula_is_exact(formula, value):
    assert solved(formula) == {value: 1}


def test_a_named_roll_is_one_roll_wherever_it_is_used():
    odds = solved("d20", "2d4", "b * 2 if a = 20 else b if a + b >= 15 else 0", "c - min(b, d3)")
    counted = {}
    for a, one, two, third in product(range(1, 21), range(1, 5), range(1, 5), range(1, 4)):
        b = one + two
        result = (b * 2 if a == 20 else b if a + b >= 15 else 0) - min(b, third)
        counted[result] = counted.get(result, 0) + Fraction(1, 960)
    assert odds == counted
    assert solved("d6", "a - a") == {0: 1}
    assert solved("d6", "a + 1", "chance(b > a and a > 4)") == {Fraction(1, 3): 1}


def test_dice_are_read_as_their_book_reads_them():
    assert max(solved("d8 + d8")) == 16
    assert max(solved("d8 + d8 + 1", dialect=Dialect.PLUS_KEEPS_HIGHEST)) == 9


@pytest.mark.parametrize(
    "formula",
    [
        *("__import__('os')", "().__class__", "(1).real", "'a'.upper()", "open('x')", "eval('1')", "min.__doc__"),
        *(
            "lambda: 1",
            "[x for x in (1, 2)]",
            "(x := 1)",
            "{1: 2}",
            "f'{1}'",
            "b'1'",
            "1 is 1",
            "None",
            "...",
            "[1][0]",
        ),
        *("1 << 9", "~1", "1 @ 1", "1e999", "0x10", "1j", "1_000", "min(*(1, 2))", "round(1, ndigits=1)", "min(**1)"),
        *("import os", "1; 2", "1 # x", "await 1", "(yield)", "'a' * 9", "1,200", "2(3)", "1 if 2", "()", "[]"),
        *("-" * 400 + "1", "(" * 240 + "1" + ")" * 240, "1+" * 300 + "1", "9" * 30, "999999d6", "6d6>=5", "\0"),
    ],
)
def test_nothing_outside_the_subset_gets_through(formula):
    with pytest.raises(MistakeError):
        solved(formula)


@pytest.mark.parametrize(
    "formula", ["9 ^ (9 ^ 9)", "10 ^ 16", "((1/3) ^ 100) ^ 100", "2 ^ 0.5", "1 / 0", "dice(-1, 6)"]
)
def test_a_figure_past_the_limits_has_no_answer(formula):
    (outcome,) = solved(formula)
    assert isinstance(outcome, Gap)


@pytest.mark.parametrize(
    ("formula", "doubt"),
    [
        ("MIN(5000, 1,200)", "“1,200” could be one number or two"),
        ("max(1,200, (3))", "“1,200” could be one number or two"),
        ("ROUND(5000/1,000)", "“1,000” could be one number or two"),
        ("MIN(3; 1,5)", "“1,5” could be one number or two"),
        ("-3^2", "a minus before a power"),
        ("2^3^2", "a power of a power"),
        ("a% + 1", "write / 100"),
        ("(a + 1)% - 1", "write / 100"),
        ("a * 50 % - 1", "write / 100"),
    ],
)
def test_what_a_spreadsheet_would_read_another_way_is_refused(formula, doubt):
    with pytest.raises(MistakeError, match=doubt):
        solved("4", formula)


@pytest.mark.parametrize(
    "formulas",
    [
        ["d1000 * d1000"],
        ["d100", "d100", "d100", "a * b + c"],
        ["9000d100"],
        ["(1 / d1000) ^ 100"],
        ["((1/997)^100 * (1/991)^100)^4", "((1/983)^100 * (1/977)^100)^4", "d200 * a + d200 * b"],
    ],
)
def test_odds_past_the_limit_on_work_are_left_out(formulas):
    assert solved(*formulas) is None


WORDS = "a 1 2.5 0 d4 'x' yes + - * / // % ^ ( ) [ ] , . = < if else and or not in min round dice chance text low roll"


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=12))
def test_a_jumble_raises_nothing_but_a_mistake_that_says_why(jumble):
    try:
        said = solved("d4", jumble)
    except MistakeError as error:
        said = error.message
    assert said


def odds_by_the_engine(texts):
    """Whatever the reason, a roll with no answer is one outcome."""
    odds = Counter()
    for outcome, chance in solved(*texts).items():
        odds[NO_ANSWER if isinstance(outcome, Gap) else outcome] += chance
    return dict(odds)


def test_the_odds_of_valid_formulas_are_those_of_trying_every_fall_of_the_dice():
    """No example is passed over: a formula that is refused, or is past the limit on work, fails the test."""
    uncertain = 0
    for seed in range(400):
        made = RandomFormulas(Random(seed))
        expected = made.odds(made.terms[-1])
        assert odds_by_the_engine(made.texts) == expected, made.texts
        if len(expected) > 1:
            uncertain += 1
    assert uncertain > 200, "the formulas have become too sure of their result to test the odds"
