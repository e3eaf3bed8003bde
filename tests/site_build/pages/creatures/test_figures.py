"""Reading a creature's figures as books write them."""

import pytest

from site_build.pages.creatures.figures import figure_for
from site_build.pages.creatures.sections import lines_of
from site_build.pages.notation import Notation
from tests.roll_tables import page_of


def read(source, label="HP"):
    figure = figure_for(label, lines_of(page_of(source)[0].tokens), Notation())
    return figure and (figure.number if figure.written else "either")


@pytest.mark.parametrize(
    ("source", "hp", "might"),
    [
        ("4 HP, 1 Armour, 8 STR, club (d6)", 4, 8),
        ("4hp, STR 8, Armour 1", 4, 8),
        ("4 HP 8 STR 11 DEX", 4, 8),
        ("HP 4 STR 8 DEX 11", 4, 8),
        ("**AC** 15 **HP** 4 **Speed** 30 ft.", 4, None),
        ("AC: 15 HP: 4 STR: 8", 4, 8),
        ("**HP**: 4 | **STR**=8", 4, 8),
        ("**Hit Points** 4 (1d8)\n\n| STR | DEX |\n|-|-|\n| 8 (-1) | 14 (+2) |", 4, 8),
        ("| HP | STR |\n|-|-|\n| 4 | 8 |", 4, 8),
        ("| | |\n|-|-|\n| **HP** | **STR** |\n| 4 | 8 |", 4, 8),
        ("| Score | Value |\n|-|-|\n| HP | 4 |\n| STR: | 8 |", 4, 8),
        ("- HP 4\n- STR 8", 4, 8),
        ("HP\u00a04<br>STR 8", 4, 8),
        ("AC 7 [12], HD 1 (4hp), Att 1 × bite", 4, None),
        ("Rat: 1,200 HP; STR −1", 1200, -1),
        ("It heals 9 HP a round.\n\n4 HP", 4, None),
        ("A grown rat has 4 HP and bites.", 4, None),
        ("HP 1 200, STR 8", "either", 8),
        ("```\nHP 4  STR 8\n```", 4, 8),
    ],
)
def test_a_figure_is_read_on_either_side_of_its_label(source, hp, might):
    assert (read(source), read(source, "STR")) == (hp, might)


@pytest.mark.parametrize(
    "source",
    [
        "It regains 6 HP when it bites.",
        "Its victim's HP drops to 0.",
        "2d6 HP",
        "d6 hp, STR 10",
        "HP 2d6 + 3",
        "1d8+2 HP",
        "HP 4-6",
        "4–6 HP",
        "HP 50%",
        "1.5 HP",
        "4 SHP, HPX 3",
        "| Name | HP |\n|-|-|\n| Rat | 3 |\n| Bat | 1 |",
        "| Name | Figures |\n|-|-|\n| Rat | 3 HP |\n| Bat | 1 HP |",
    ],
)
def test_what_is_not_one_creatures_whole_number_gives_none(source):
    assert read(source) is None


def test_only_a_signed_figure_is_a_modifier():
    lines = ["DEX 14 (+2)", "DEX −1", "DEX 14"]
    assert [figure_for("DEX", [line], Notation()).modifier for line in lines] == [2, -1, None]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("2d6 HP, 8 STR", "2d6"),
        ("HP: 3D8 + 2", "3D8 + 2"),
        ("HP 2d8 − 1", "2d8 − 1"),
        ("HP d6 (bite 1d4)", "d6"),
        ("HP 2d8 (9)", 9),
        ("HP 9 (2d8)", 9),
        ("HP d8 + CON", None),
        ("d6 HP per level", None),
        ("HP 2d6/level", None),
        ("HP 2d0", None),
        ("HP 4–6", None),
    ],
)
def test_a_counter_starts_at_a_printed_number_or_else_at_whole_dice(line, count):
    assert figure_for("HP", [line], Notation()).starts_at == count
