from fractions import Fraction

import pytest

from rules_core import (
    Band,
    Example,
    RangeTable,
    Reading,
    Ruling,
    Standing,
    Table,
    counted,
    figure,
    percent,
    round_half_up,
    rule,
    show,
    unshown,
)
from rules_core.errors import DeclarationError
from rules_core.working import Step, recording


@pytest.mark.parametrize(
    ("number", "rounded"), [("13/2", 7), ("205/2", 103), ("48941/2", 24471), ("-1/2", 0), ("7/3", 2)]
)
def test_halves_round_up(number, rounded):
    assert round_half_up(Fraction(number)) == rounded


@pytest.mark.parametrize(
    ("number", "written"),
    [(1500, "1,500"), (Fraction(-5, 2), "−2.5"), (0.05, "0.05"), (-0.001, "0"), (999.999, "1,000")],
)
def test_figure(number, written):
    assert figure(number) == written


def test_counted():
    assert [counted(1, "die", "dice"), counted(0, "die", "dice"), counted(2000, "Phase")] == [
        "1 die",
        "0 dice",
        "2,000 Phases",
    ]


@pytest.mark.parametrize(
    ("chance", "written"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(181, 216), "83.8%"),
        (1e-30, "<0.1%"),
        (Fraction(1999, 2000), ">99.9%"),
    ],
)
def test_only_the_certain_is_written_as_certain(chance, written):
    assert percent(chance) == written


def test_steps_belong_to_the_innermost_rule():
    @rule("keep.inner", Standing.INFERRED)
    def inner():
        show("inner")

    @rule("keep.outer")
    def outer():
        inner()
        with unshown():
            inner()
        show("outer")
        show("ours", Standing.OURS)

    with recording() as steps:
        outer()
    outer()
    assert steps == [
        Step("inner", "keep.inner", Standing.INFERRED),
        Step("outer", "keep.outer", Standing.PRINTED),
        Step("ours", "keep.outer", Standing.OURS),
    ]


@pytest.mark.parametrize("id", ["keep", "Keep.x", "keep.a b", "keep.a.b", ".x", None])
def test_an_id_is_a_book_and_a_name(id):
    with pytest.raises(DeclarationError, match="is not an id"):
        rule(id)(print)


@pytest.mark.parametrize(
    ("bands", "message"),
    [
        ([(1, 73), (75, 100)], "no row holds 74"),
        ([(1, 5), (5, 6)], "1–5 and 5–6 overlap"),
        ([(1, None), (5, 6)], "overlap"),
        ([(6, 1)], "runs backwards"),
    ],
)
def test_a_table_of_ranges_refuses(bands, message):
    with pytest.raises(DeclarationError, match=message):
        RangeTable("keep.t", "d100", [Band(low, high, "row") for low, high in bands], {"Result": str})


def test_a_declared_gap_is_shown_and_holds_nothing():
    table = RangeTable("keep.t", "d6", [Band(1, 2, "Low"), Band(3, 3, None), Band(4, None, "High")], {"Result": str})
    assert [table.at(number) for number in (0, 2, 3, 99)] == [None, "Low", None, "High"]
    assert table.cells() == [["1–2", "Low"], ["3", "*No row in the book*"], ["4+", "High"]]


def test_rows_are_found_by_name():
    table = Table("keep.t", [("Long Sword", 1500)], {"Name": lambda row: row[0], "Price": lambda row: row[1]})
    assert table["long-sword"] == ("Long Sword", 1500)
    assert table.cells() == [["Long Sword", "1,500"]]


def test_a_ruling_needs_a_question_and_two_readings():
    with pytest.raises(DeclarationError, match="docstring"):

        class Silent(Ruling, id="keep.silent"):
            A = Reading("A", "a")
            B = Reading("B", "b")

    with pytest.raises(DeclarationError, match="two or more"):

        class Settled(Ruling, id="keep.settled"):
            """Which?"""

            A = Reading("A", "a")


def test_an_erratum_pins_our_value_instead_of_the_books():
    example = Example("keep.e", None, "", inputs={}, printed={"a": 30, "b": 1}, erratum={"a": 33}, why="100 ÷ 3")
    assert example.drift({"a": 33, "b": 1}) == []
    assert example.drift({"a": 30}) == ["a should be 33, but is 30", "b should be 1, but is missing"]
