from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_core.dice.notation import Dialect
from tests.roll_tables import SIX, grid, read, table


def pairs(between, tens=6, units=6):
    return "|".join(f"{a}{between}{b}" for a in range(1, tens + 1) for b in range(1, units + 1))


BLANK = "| | |\n|-|-|\n"


@pytest.mark.parametrize(
    ("source", "dice"),
    [
        (table("d100", "01-05|06 – 96|97–00"), "d100"),
        (table("d%", "00-49|50-99"), "d%"),
        (table("d100", "01‒99|00"), "d100"),
        (table("d10", "1-4|5 to 9|0"), "d10"),
        (table("**D6**", "**1**|**2, 3**|4 or 5|6."), "D6"),
        (table("d20", "1 or less|2-19|20+"), "d20"),
        (table("d20", "0 or lower|1-20|21+"), "d20"),
        (table("d6", "6-5|4-1"), "d6"),
        (table("d6", "1|2|Any other"), "d6"),
        (table("2d6 + Luck", "2-6|7-9|10-15"), "2d6 + «Luck»"),
        (table("Roll (2d6)", "≤6|7-9|10 or more"), "2d6"),
        (table("d66", "11-16|21-43|44-66"), "d66"),
        (table("1d4 × 10", "10|20|30-40"), "1d4 × 10"),
        (BLANK + "| **d4** | **What** |\n| 1-2 | a |\n| 3-4 | b |\n", "d4"),
        ("## What went wrong? Roll 1d6:\n\n" + table("", SIX), "1d6"),
        ("# Looks (d4)\n\n## Hair\n\n" + table("#", "1|2|3|4"), "d4"),
        ("It deals 2d8. Roll a d6 for the place.\n\n" + table("Place", SIX), "d6"),
        (table("Roll", "2-6|7|8-12"), "2d6"),
        (table("Range", "1-50|51-00"), "d100"),
        ("| What | d4 |\n|-|-|\n| a | 1-3 |\n| b | 4 |\n", "d4"),
        ("| d4 | A | d4 | A |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |\n", "d4"),
        ("| d4 | A | d4 | A |\n|-|-|-|-|\n| 1 | a | 2 | b |\n| 3 | c | 4 | d |\n", "d4"),
        ("# Hair (d4)\n\n| | | | |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |\n", "d4"),
        ("| d4 | Name | Cost |\n|-|-|-|\n| 1-2 | a | 5 |\n| 3-4 | b | 9 |\n", "d4"),
        ("| d6 | 1-2 | 3-5 | 6 |\n|-|-|-|-|\n| What | a | b | c |\n", "d6"),
        (table("d20", "Nat 1|2 through 19|Natural 20!"), "d20"),
        (table("d6", "⚀|⚁|⚂-⚄|6¹"), "d6"),
        (table("d6", "1|3|5|Even"), "d6"),
        (grid(["Beast", "Hill (d20)"], [("Rat", "1-10"), ("Owl", "–"), ("Bat", "11-20")]), "d20"),
        ("# Foes (d20)\n\n" + grid(["d20", "Level"], [("1-10", "1-4"), ("11-20", "5-20")]), "d20"),
        (grid(["d4", "", ""], [(n, "coins", 10 * n) for n in range(1, 5)]), "d4"),
        *((table("d66", pairs(between)), "d66") for between in ("-", ", ", ".", "/")),
        (table("2d6", pairs("")), "d66"),
        (table("d66", "1-30|31-66"), "d66"),
        (table("d666", "111-366|411-666"), "d666"),
        (table("d44", "11-24|31-44"), "d44"),
        (table("d44", "1-24|25-44"), "d44"),
        ("# Omens (d36)\n\n" + table("", pairs("", tens=3)), "d36"),
        (table("2d10", "01-50|51-00"), "d100"),
        (table("2d10 + Might", "1-11|12-16|17+"), "2d10 + «Might»"),
    ],
)
def test_a_correct_table_rolls_and_raises_no_alarm(source, dice):
    rolls, faults, _ = read(source)
    assert ([roll["dice"] for roll in rolls], faults) == ([dice], [])


@pytest.mark.parametrize(
    "source",
    [
        table("Level", SIX),
        table("#", SIX),
        "You gain 1d6 Hits a level.\n\n" + table("Level", SIX),
        "It deals 1d8.\n\n" + table("", "1|2|3"),
        table("Damage (d6)", "2|5|40"),
        grid(["Level", "Foe's level"], [("1-10", "1-4"), ("11-20", "5-20")]),
        table("Year", "1700|1800|1900"),
        table("d6", "Sword|Axe"),
        "| Level | Damage |\n|-|-|\n| 1 | 1d4 |\n| 2 | 1d6 |\n",
        "| d6 |\n|-|\n",
    ],
)
def test_other_tables_are_left_alone(source):
    assert read(source)[:2] == ([], [])


@pytest.mark.parametrize("label", ["d100", "d%", "Roll", "%", "Range", "Hit", ""])
def test_a_missing_74_is_found(label):
    ((line, kind, message),) = read("# Damage\n\n" + table(label, "1 -73|75-89|90-95|96-00"))[1]
    assert (line, kind) == (6, "roll-gap")
    assert message.endswith("has no row for 74")


@pytest.mark.parametrize(
    ("source", "line", "kind", "words"),
    [
        (table("d6", "1-3|3-6"), 4, "roll-overlap", "1-3 and 3-6 of this d6 table both hold 3"),
        (table("d6", "1-3|4-7"), 4, "roll-unreachable", "d6 gives 1 to 6"),
        (table("2d6", "1|2-12"), 3, "roll-unreachable", "the row 1 "),
        (table("d66", "11-16|17|21-66"), 4, "roll-unreachable", "the row 17 "),
        (table("d66", "11-14|23-66"), 4, "roll-gap", "no row for 15–22"),
        (table("d44", "11-23|31-44"), 4, "roll-gap", "no row for 24"),
        (table("d66", pairs("-").replace("2-4|", "")), 12, "roll-gap", "no row for 24"),
        (table("d4", "1|2|2|3|4"), 5, "roll-overlap", "both hold 2"),
        (table("d4", "1|2|3|4|1"), 7, "roll-overlap", "both hold 1"),
        (grid(["d4", "What"], [(1, "a"), (2, "a"), (3, "b"), (4, "b"), (1, "c")]), 7, "roll-overlap", "both hold 1"),
        (grid(["Land", "d4"], [("A", "1-2"), ("", "3-4"), ("B", "1-2"), ("", 4)]), 6, "roll-gap", "no row for 3"),
        (table("d8", SIX), 8, "roll-gap", "no row for 7–8"),
        (table("d20", "2-10|11+"), 3, "roll-gap", "no row for 1"),
        (table("d6 + rank", "1-6|8+"), 4, "roll-gap", "no row for 7"),
    ],
)
def test_faults(source, line, kind, words):
    (fault,) = read(source)[1]
    assert fault[:2] == (line, kind)
    assert words in fault[2]


def test_a_table_cut_in_two_is_one_roll():
    (first, second), faults, _ = read(table("d6", "1|2|3") + table("d6", "4|5|6"))
    assert (first, len(first["rows"]), faults) == (second, 6, [])


def test_half_of_a_cut_table_is_not_taken_for_a_smaller_die():
    rolls, faults, _ = read(table("d12", SIX) + table("d12", "7-9|10-12"))
    assert ([roll.get("offers") for roll in rolls], faults) == ([None, None], [])
    assert read(table("d12", SIX))[0][0]["offers"] == ["d12", "d6"]


def test_rolls_side_by_side_each_have_their_own_cells():
    rolls, faults, tokens = read("| d2 | A | d2 | B |\n|-|-|-|-|\n| 1 | a | 1 | c |\n| 2 | b | 2 | d |\n")
    a, b = (roll["id"] for roll in rolls)
    cells = [token.attrs["data-row"] for token in tokens if token.type == "td_open"]
    assert (cells, faults) == ([f"{roll}-{row}" for row in (0, 1) for roll in (a, a, b, b)], [])


@pytest.mark.parametrize("repeats", [True, False])
def test_a_table_of_two_stages_has_a_roll_for_each_group(repeats):
    groups = (("1-3", "Wood"), ("4-6", "Hill"))
    rows = [(*(group if repeats or n == 1 else ("", "")), n, "thing") for group in groups for n in range(1, 5)]
    rolls, faults, _ = read(grid(["First d6", "Land", "Second d4", "Find"], rows))
    told = [(roll["dice"], roll["title"], len(roll["rows"])) for roll in rolls]
    assert (told, faults) == ([("d6", "Land", 2), ("d4", "Find: Wood", 4), ("d4", "Find: Hill", 4)], [])


@pytest.mark.parametrize(
    ("above", "hill", "wood"),
    [("", "Hill (d100)", "d100 Wood"), ("## Beasts (d100)\n\n", "Hill", "Wood"), ("", "Hill", "Wood")],
)
def test_a_column_for_each_terrain_picks_from_one_list(above, hill, wood):
    rows = [("01–50", "—", "Rat"), ("51–00", "01–20", "Bat"), ("—", "22–100", "Owl")]
    rolls, faults, tokens = read(above + grid([hill, wood, "Beast"], rows))
    assert [(roll["dice"], roll["title"]) for roll in rolls] == [("d100", "Hill"), ("d100", "Wood")]
    assert [message for _, _, message in faults] == ["this d100 table has no row for 21"]
    wanted = f"{rolls[1]['id']}-0"
    cells = [text.content for cell, text in pairwise(tokens) if wanted in cell.attrs.get("data-row", "").split()]
    assert cells == ["01–20", "Bat"]


def test_a_repeated_key_marks_only_its_own_row():
    rolls, _, tokens = read(table("d4", "1-4|1-4|1-4"))
    cells = [token.attrs["data-row"] for token in tokens if token.type == "td_open"]
    assert cells == [f"{rolls[0]['id']}-{row}" for row in (0, 0, 1, 1, 2, 2)]


def test_an_exploding_66_sided_die_is_not_read_as_digits():
    rolls, ((_, _, message),), _ = read(table("d66!", "1-30|31-60"), dialect=Dialect.D66_HAS_66_SIDES)
    assert (rolls, message.startswith("this table does not roll on d66!")) == ([], True)


def test_each_row_has_its_chance():
    tokens = read(table("2d6", "2-6|7|8-12"))[2]
    assert [token.attrs["data-chance"] for token in tokens if "data-chance" in token.attrs] == [
        "41.7%",
        "16.7%",
        "41.7%",
    ]
    assert read(table("d4", "1-2|3-4"))[0][0]["note"] == "Each row: 50%"


@pytest.mark.parametrize(("divider", "second"), [("| **1d2** | Flaw |", "1d2"), ("| **Flaw** | |", "d2")])
def test_tables_stacked_in_one_are_separate_rolls(divider, second):
    rolls, faults, _ = read(f"| d2 | Bond |\n|-|-|\n| 1 | a |\n| 2 | b |\n{divider}\n| 1 | c |\n| 2 | d |\n")
    assert ([(roll["dice"], roll["title"]) for roll in rolls], faults) == ([("d2", "Bond"), (second, "Flaw")], [])


CELLS = [
    "",
    "d6",
    "d%",
    "2d6+x",
    "d6!",
    "Roll",
    "1",
    "2",
    "0",
    "00",
    "3-6",
    "7-00",
    "5+",
    "-1 or less",
    "999999999",
    "a",
]


@given(st.integers(1, 4).flatmap(lambda n: st.lists(st.tuples(*[st.sampled_from(CELLS)] * n), min_size=1, max_size=6)))
def test_any_table_is_read_and_its_faults_lie_within_it(rows):
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["-"] * len(rows[0]), *rows[1:])]
    assert all(1 <= line <= len(lines) for line, _, _ in read("\n".join(lines))[1])
