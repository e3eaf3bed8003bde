import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.converting.book import convert
from tests.folders import Reading
from tests.imported import imported

WRAPPED = """
    THE SALT ROAD

    Travel
    ======

    A caravan covers twenty miles in a day, or half of that when the
    wind is up. Each traveller needs a skin of water, and a well-fed
    camel needs three. Those who go without must pass a check of endur-
    ance at dusk, since endurance is all that keeps the thirsty and well-
    fed alike on the road.

    Making camp at night

    Choose one:

    * Keep watch, which costs you your sleep and leaves you tired for
      the whole of the next day.
      * Two may share a watch.
    * Sleep.

    Fights
    ======

    1. Roll for surprise.
    2. Take turns.
    4. Count the dead.
"""


def test_wrapped_paragraphs_headings_and_lists(tmp_path):
    book = imported(tmp_path, "salt.txt", WRAPPED)
    assert book.headings == ["# THE SALT ROAD", "# Travel", "## Making camp at night", "# Fights"]
    assert "check of endurance at dusk, since endurance is all that keeps the thirsty and well-fed alike" in book.text
    assert "tired for the whole of the next day.\n  - Two may share a watch.\n- Sleep." in book.text
    assert '<ol start="4">' in Reading(book.folder).html("02-fights.md")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_it_was_saved(tmp_path, encoding):
    text = "Épées\n\nA café sells them.\n"
    book = imported(tmp_path, "a.txt", text.replace("\n", "\r\n").encode(encoding))
    assert book.blocks == ["# Épées", "A café sells them."]
    assert ("not Unicode" in book.doubts) == (encoding == "cp1252")


ARMS = ["Weapon|Damage|Cost", "Short sword|1d6|10", "Pike|1d10|5", "Sling|1d4|1"]


@pytest.mark.parametrize(
    "typed",
    [
        "Weapon       Damage   Cost\n-----------  ------   ----\n"
        "Short sword  1d6      10\nPike         1d10     5\nSling        1d4      1",
        "Weapon      Damage    Cost\nShort sword    1d6   10\nPike     1d10       5\nSling       1d4    1",
        "Weapon\tDamage\tCost\nShort sword\t1d6\t10\nPike\t1d10\t5\nSling\t1d4\t1",
        "Weapon\t\tDamage\t Cost\nShort sword\t1d6\t\t10\nPike \t\t1d10\t 5\nSling\t\t1d4      1",
        "Weapon Damage Cost\nShort sword.....1d6.....10\nPike........1d10.....5\nSling . . . . 1d4 . . . . 1",
        "+---+---+---+\n| Weapon | Damage | Cost |\n+---+---+---+\n"
        "| Short sword | 1d6 | 10 |\n| Pike | 1d10 | 5 |\n| Sling | 1d4 | 1 |",
        "Weapon - Damage - Cost\nShort sword - 1d6 - 10\nPike - 1d10 - 5\nSling - 1d4 - 1",
        "\n".join(ARMS).replace("|", "\n"),
        "Arms\n" + "\n".join(ARMS).replace("|", "\n"),
        "\n\n".join(ARMS).replace("|", "\n\n"),
        "\n\n".join(ARMS).replace("|", "\n"),
        "".join("|\n" + "".join(f"{cell} |\n" for cell in row.split("|")) for row in ARMS),
    ],
)
def test_each_way_of_typing_a_table(tmp_path, typed):
    book = imported(tmp_path, "a.txt", f"Smiths sell these.\n\n{typed}\n\nPrices double in war.\n")
    assert book.tables == [ARMS]
    assert book.blocks[-1] == "Prices double in war."


def test_a_fixed_width_table_keeps_empty_and_wrapped_cells_in_their_columns(tmp_path):
    typed = """
        Armour   Bonus   Notes
        Cloth            Cheap, and burns
                         easily
        Mail     +3      Loud
    """
    assert imported(tmp_path, "a.txt", typed).tables == [
        ["Armour|Bonus|Notes", "Cloth||Cheap, and burns easily", "Mail|+3|Loud"]
    ]


def test_a_guide_with_boxed_headings_a_grid_and_a_map(tmp_path):
    typed = r"""
        ----------
        1. Weapons
        ----------
        Smiths sell these.

        Clubs
        -----
        They are cheap.

        Prices
        ~~~~~~
        +------+------+---------------+
        | Name | Cost | Notes         |
        +------+------+---------------+
        | Club |   10 | A plain stick |
        |      |      | of oak        |
        +------+------+---------------+

        ---------
        2. Travel
        ---------

          /\    N
         /  \  W+E
        /____\  S
    """
    book = imported(tmp_path, "a.txt", typed)
    assert book.headings == ["# 1. Weapons", "## Clubs", "### Prices", "# 2. Travel"]
    assert book.tables == [["Name|Cost|Notes", "Club|10|A plain stick of oak"]]
    assert book.blocks[-1] == "```text\n  /\\    N\n /  \\  W+E\n/____\\  S\n```"


def test_a_section_after_a_byline_does_not_name_the_book(tmp_path):
    typed = "Written by: Ann\n\nSkill Rolls\n\nRoll high.\n\nCombat\n\n" + "Hit them hard. " * 30
    assert Reading(imported(tmp_path, "salt.txt", typed).folder).book.title == "Salt"


def test_results_after_their_numbers_roll(tmp_path):
    book = imported(tmp_path, "a.txt", "Weather (d6)\n\n1-3 Clear\n4-5 Wind from the east\n6 Sandstorm\n")
    assert book.tables == [["|", "1-3|Clear", "4-5|Wind from the east", "6|Sandstorm"]]
    assert "<ts-roll-table" in Reading(book.folder).html("index.md")


def test_two_spaces_in_prose_make_no_table(tmp_path):
    typed = """
        The guard looks up.  He has  not  slept for days, and he is
        in no mood to talk.  A bribe will  change  that, if it is a
        large one.  So will  a  threat.
    """
    assert len(imported(tmp_path, "a.txt", typed).blocks) == 1


SIGNS = [
    *"*_`[]<>#|~\\&!=%{}:-+.^()\n\t ",
    "<b>",
    "{{ a }}",
    "{% x %}",
    ":::",
    "1.",
    "\n\n",
    "&amp;",
    "a",
    "Word",
    "2d6",
    "   ",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(SIGNS), max_size=40))
def test_any_text_stays_text_and_keeps_its_words(tmp_path_factory, signs):
    file = tmp_path_factory.getbasetemp() / "signs.txt"
    file.write_text("Start.\n" + "".join(signs), "utf-8")
    assert "words are there, and none was added" in convert([file]).summary[0]
