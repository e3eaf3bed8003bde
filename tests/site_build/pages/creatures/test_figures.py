"""Reading a creature's figures as books write them."""

import pytest

from site_build.pages.creatures.figures import figure_for
from site_build.pages.creatures.sections import lines_of
from site_build.pages.notation import Notation
from tests.roll_tables import page_of


def read(source, label="HP"):
    figure = figure_for(label, lines_of(page_of(source)[0].tokens), Notation(), "Rat")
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
        ("HP 4 / STR 8", 4, 8),
        ("HP 4（1d8）、STR 8。", 4, 8),
        ("4 HP / 8 STR", 4, 8),
        ("Size: Small HP: 4 STR: 8", 4, 8),
        ("Rat (4 HP, 8 STR)", 4, 8),
        ("Old Tom (4 HP, 1 Armour, 8 STR)", 4, 8),
        ("TW 1 (4 HP)", 4, None),
        ("Hit Points: 4 HP", 4, None),
        ("HP STR\n4 8 (-1)", 4, 8),
        ("HP\n\n4\n\nSTR\n\n8", 4, 8),
        ("HP 4\n\nMending: 1 HP/round\n\nBite: 2 HP\n\nShield (HP 9)", 4, None),
        ("| Hit Dice | 1 (4hp) |\n|-|-|\n| Attacks | 1 × bite (2hp) |\n| STR | 8 |", 4, 8),
        ("| Name | Rat |\n|-|-|\n| Damage | 2hp |\n| HP | 4 |", 4, None),
        ("HP 4\n\nIt has 4 HP.\n\n4 HP", 4, None),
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
        "AP/HP: 4",
        "Each foe with 30 hp or fewer is slowed.",
        "If a rat has 3 HP or fewer, it flees.",
        "STR\nHP\n8\n4",
        "4\nHP\n8\nSTR",
        "| Name | HP |\n|-|-|\n| Rat | 3 |\n| Bat | 1 |",
        "| Name | Figures |\n|-|-|\n| Cat | 3 HP |\n| Bat | 1 HP |",
    ],
)
def test_what_is_not_one_creatures_whole_number_gives_none(source):
    assert read(source) is None


@pytest.mark.parametrize(
    "source",
    [
        "HP 4 or 9",
        "HP 4 bis 9",
        "HP 4 ή 9",
        "HP 4 または 9",
        "HP 9 / 13 / 18",
        "HP 3, 4, 5",
        "3, 4, 5 hp",
        "2 or 4hp",
        "9 - 13 HP",
        "HD 3 (13 / 18 / 22hp)",
        "HP 4\n\nHP 9",
        "Young: 4 HP, 8 STR\n\nOld: 9 HP, 12 STR",
        "HP 8 (12 if old)",
        "HP 8 per head",
        "HP 8 pro Kopf",
        "HP 8 (par tête)",
        "HP 8/level",
        "8 HP each",
        "8 HP/head",
        "HP 5 + 5 × level",
        "HP 40 + your level",
        "Bite: 4 HP",
        "Bite (4hp)",
        "Damage 1d6 (3hp)",
        "Shield HP: 4",
        "Its tail has 4 HP.",
    ],
)
def test_a_figure_that_is_one_of_several_or_qualified_or_anothers_is_blank(source):
    assert read(source) == "either"


@pytest.mark.parametrize(
    ("source", "bonus"),
    [
        ("STR DEX CON\n7 (-2) 15 (+2) 16 (+3)", 2),
        ("DEX\n15 (+2)", 2),
        ("DEX 15 (+2)\n\nSaving Throws Str +3, Dex +5", 2),
        ("Saving Throws Str +3, Dex +5", None),
        ("Saves: STR +3, DEX +5", None),
        ("Rat: STR +3, DEX +5", 5),
        ("DEX +2 in water", None),
        ("DEX +2\n\nDEX +4", None),
    ],
)
def test_a_bonus_is_the_labels_own(source, bonus):
    assert figure_for("DEX", lines_of(page_of(source)[0].tokens), Notation(), "Rat").modifier == bonus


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
