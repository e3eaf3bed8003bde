"""One table, as spreadsheets save it."""

from itertools import permutations

import pytest

from site_build.project.spreadsheets import SpreadsheetError, read_csv

ROWS = [["Arm", "Price", "Note"], ["Axe", "1,200", 'A "big" one'], ["Bow", "5", ""]]


@pytest.mark.parametrize(
    "saved",
    [
        'Arm,Price,Note\nAxe,"1,200","A ""big"" one"\nBow,5',
        'Arm;Price;Note\nAxe;1,200;"A ""big""\none"\nBow;5;\n;;\n',
        'Arm\tPrice\tNote\nAxe\t1,200\tA "big" one\nBow\t5\t\n',
        'sep=|\nArm|Price|Note\nAxe|1,200|A "big" one\nBow|5|\n',
        'Our arms,,,,\n,,,,\n,Arm, Price ,Note,\n,Axe, "1,200","A ""big"" one",\n\n,Arm,Price,Note,\n,Bow,5,,\n',
        'Arm,Price,Note\n,gp,\nAxe,"1,200","A ""big"" one"\nBow,5,\nTotal,1205,\n',
    ],
)
def test_the_rows_are_the_same(saved):
    assert read_csv(saved).rows == ROWS


def test_a_games_own_row_named_total_is_kept():
    assert read_csv("Cover,Bonus\nHalf,2\nMost,5\nTotal,10\n").rows[-1] == ["Total", "10"]


@pytest.mark.parametrize(("separator", "other"), list(permutations(",;|\t", 2)))
def test_separators_inside_a_quoted_cell_are_its_own(separator, other):
    forms = "\n".join(["Owl", *[other.join(["Fly 3", 'Claw ""d4""', "Sight 2"])] * 6])
    rows = [["Calling", "Shapes"], ["Witch", f'"{forms}"'], ["Smith", "none"]]
    sheet = read_csv("\n".join(map(separator.join, rows)))
    assert (sheet.delimiter, [row[0] for row in sheet.rows]) == (separator, ["Calling", "Witch", "Smith"])


def test_one_column_keeps_its_commas():
    assert read_csv("Name\nOdo, the Red\nMira\nUlf\n").rows == [["Name"], ["Odo, the Red"], ["Mira"], ["Ulf"]]


@pytest.mark.parametrize(
    ("saved", "line", "words"),
    [
        ("Arm,Price\nAxe,5\nBow,1,200\nPike,3", 3, "3 cells and the header 2"),
        ('Arm,Price\nAxe,5\n"Bow,1\nPike,3\n', 3, "never closed"),
        (",,\n", 1, "no table"),
    ],
)
def test_a_row_that_cannot_be_placed_is_refused(saved, line, words):
    with pytest.raises(SpreadsheetError, match=words) as raised:
        read_csv(saved)
    assert raised.value.line == line
