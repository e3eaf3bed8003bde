"""A layer over tables of every shape, and the marks that it leaves on the working."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Annotated, NamedTuple

import pytest

from calculators import Choice, Quantity, Value, calculator
from calculators.layers import Amendment, AmendmentError, Layer
from rules_core import Band, RangeTable, Rates, Standing, Table, figure, rule, show, unshown
from rules_core.errors import StruckError
from rules_core.working import recording


class Grip(Enum):
    ONE = "One hand"
    TWO = "Two hands"


class Arm(NamedTuple):
    name: str
    dice: int
    weight: Fraction = Fraction(1)
    grips: tuple[Grip, ...] = (Grip.ONE,)
    reach: int | None = 1
    bonus: Annotated[int, Quantity(least=-3, most=3)] = 0


COLUMNS = {"Arm": lambda arm: arm.name, "Damage": lambda arm: arm.dice}


def under(make, *amendments):
    """Each amendment is how, then its cells."""
    layer = Layer(
        Amendment("keep.t", how, cells, ".", "ours.md", line) for line, (how, cells) in enumerate(amendments, 1)
    )
    with layer.in_force():
        return make()


def arms(*amendments):
    return under(lambda: Table("keep.t", [Arm("Long Sword", 2), Arm("Club", 1)], COLUMNS), *amendments)


def change(**cells):
    return "change", {"name": "long sword", **cells}


@pytest.mark.parametrize(
    ("cells", "field", "value"),
    [
        ({"dice": "1,200"}, "dice", 1200),
        ({"DAMAGE ": "2k"}, "dice", 2000),
        ({"weight": "1 1/2", "dice": " "}, "weight", Fraction(3, 2)),
        ({"grips": "two hands or One hand"}, "grips", (Grip.TWO, Grip.ONE)),
        ({"reach": "—"}, "reach", None),
        ({"bonus": "−2"}, "bonus", -2),
    ],
)
def test_a_cell_is_read_as_a_field_is_and_nothing_else_changes(cells, field, value):
    assert arms(change(**cells)).rows == (Arm("Long Sword", 2)._replace(**{field: value}), Arm("Club", 1))


def test_rows_are_added_and_removed_and_a_removed_one_keeps_its_name():
    table = arms(("remove", {"Arm": "Club"}), change(dice="3"), ("add", {"name": "Pike", "dice": "4"}))
    assert table.cells() == [["Long Sword", "3"], ["Pike", "4"]]
    assert table["club"].dice == 1
    assert Table.layer is None


@pytest.mark.parametrize(
    ("amendments", "words", "line"),
    [
        ([("change", {"name": "Klub", "dice": "1"})], "has no row “Klub”", 1),
        ([change(dise="1")], "no column “dise”. It has: name, Damage, weight", 1),
        ([change(dice="lots")], "“lots” under Damage: “lots” is not a number", 1),
        ([change(dice="-1")], "Too low", 1),
        ([change(dice="1/2")], "whole number", 1),
        ([change(bonus="4")], "Too high", 1),
        ([change(grips="teeth")], "Choose one of", 1),
        ([change()], "nothing is changed", 1),
        ([("change", {"dice": "1"})], "needs a name", 1),
        ([change(dice="3"), change(Damage="4")], "also set at ours.md:1", 2),
        ([change(dice="3"), ("remove", {"name": "Long Sword"})], "also changed at ours.md:1", 2),
        ([("add", {"name": "club", "dice": "1"})], "already has", 1),
        ([("add", {"name": "Pike"})], "Pike also needs: Damage", 1),
        ([("remove", {"name": "Club"}), ("remove", {"name": "Long Sword"})], "no rows", 2),
    ],
)
def test_a_mistake_names_its_line(amendments, words, line):
    with pytest.raises(AmendmentError, match=words) as error:
        arms(*amendments)
    assert error.value.amendment.line == line


@dataclass(frozen=True)
class Toll:
    name: str
    coins: int


@pytest.mark.parametrize(
    ("row", "name", "coins"),
    [
        (Toll("Cart", 3), lambda row: row.name, lambda row: row.coins),
        (("Cart", 3), lambda row: row[0], lambda row: row[1]),
        ({"what": "Cart", "fee": 3}, lambda row: row["what"], lambda row: row["fee"]),
    ],
)
def test_any_record_can_be_amended_by_its_headings(row, name, coins):
    table = under(
        lambda: Table("keep.t", [row], {"For": name, "Coins": coins}), ("change", {"For": "Cart", "Coins": "5"})
    )
    with recording() as steps:
        show(f"{coins(table['cart'])} coins")
    assert [step.text for step in steps] == ["5 coins (Cart: Coins is 5 here, and 3 in the book)"]


def test_ranges_are_moved_added_and_kept_in_order():
    table = under(
        lambda: RangeTable("keep.t", "d20", [Band(2, 11, "Rain"), Band(12, 18, "Sun")], {"Sky": str}),
        ("change", {"name": "12–18", "high": "17", "Sky": "Fog"}),
        ("add", {"name": "18+", "Sky": "Hail"}),
        ("add", {"name": "1", "Sky": "Frogs"}),
    )
    assert [table.at(roll) for roll in (1, 11, 17, 18, 40)] == ["Frogs", "Rain", "Fog", "Hail", "Hail"]


def test_only_the_steps_that_used_an_amended_figure_are_marked():
    table = arms(change(dice="3"))

    @rule("keep.blow")
    def blow(arm, times):
        show(f"{times} blows")
        total = arm.dice * times
        show(f"That is {total} dice", Standing.OURS)
        show("Then roll them")
        return arm.dice

    @rule("keep.mean")
    def mean(dice):
        show(f"Mean {figure(Fraction(7, 2) * dice)}")

    with recording() as steps:
        dice = blow(table["long-sword"], 2)
        mean(blow(table["club"], 2))
        mean(dice)
    note = "Long Sword: Damage is 3 here, and 2 in the book"
    assert [(place, step.text) for place, step in enumerate(steps) if step.standing is Standing.HOUSE] == [
        (1, f"That is 6 dice ({note}; the rest is our ruling)"),
        (7, f"Mean 10.5 ({note})"),
    ]


def test_a_use_that_no_step_shows_gets_a_step_of_its_own():
    table = arms(change(grips="two hands"))
    with recording() as steps:
        with unshown():
            assert table["long-sword"].grips == (Grip.TWO,)
        show("Something else")
    assert [step.text for step in steps] == [
        "Something else",
        "Long Sword: grips is Two hands here, and One hand in the book",
    ]


def test_a_rate_read_once_at_import_is_still_marked():
    most = under(lambda: Rates("keep.t", ("Most", 20, "fall")), ("change", {"name": "most", "figure": "10"})).figure(
        "Most"
    )
    with recording() as steps:
        assert min(15, most) == 10
        show("Held to the limit")
    assert [step.standing for step in steps] == [Standing.HOUSE]


def test_a_removed_row_leaves_the_menu_and_refuses_only_the_questions_that_need_it():
    table = arms(("remove", {"name": "Club"}))

    @calculator("keep.blow", "Blow")
    def blow(arm: Annotated[Arm, Choice(of=table)], clubs: int = 0):
        yield Value("dice", arm.dice + (clubs and clubs * table["club"].dice), "Dice")

    assert [option.key for option in blow.form.fields[0].options] == ["long-sword"]
    assert blow.run({"arm": "long sword"}, {}).numbers == {"dice": 2}
    for inputs in ({"arm": "club"}, {"arm": "long sword", "clubs": 2}):
        with pytest.raises(StruckError, match="Club is struck out"):
            blow.run(inputs, {})
