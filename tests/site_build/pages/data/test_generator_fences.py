"""A `generator` fence: what it draws, how often, and rolling one part again."""

import re
from collections import Counter

import pytest

from calculators.markup import Links, fragments
from tests.folders import read_files
from tests.salt_road import FILES, ask, fenced, messages

COLOURS = "## Colours\n\n- red\n- *blue*\n  - navy\n"


@pytest.fixture(scope="module")
def road(tmp_path_factory):
    return read_files(tmp_path_factory.mktemp("road"), FILES)


def texts(book, name="it", count=200):
    return [ask(book, name, seed=seed)["shown"][0]["text"] for seed in range(count)]


def html(book, name, seed):
    outcome = book.site.declarations.calculators[f"book.{name}"].run({"seed": seed}, {})
    return fragments(outcome, Links({}, "../../"))["details"]


def test_it_rolls_each_table_as_its_page_does_and_keeps_a_row_together(road):
    found = [
        re.match(r"(\w+), a (\w+) who wants (\w+) and offers a (\w+).\nCarries (\d+)", each)
        for each in texts(road, "stranger", 720)
    ]
    trades = Counter(each[2] for each in found)
    assert (trades["salter"], trades["drover"], trades["spy"]) == pytest.approx((600, 100, 20), abs=25)
    assert {each[1] for each in found} == {"Mira", "Odo", "Tamsin", "Ulf"}
    assert {each.group(3, 4) for each in found} == {("water", "map"), ("revenge", "horse"), ("shade", "song")}
    assert {int(each[5]) for each in found} == set(range(20, 130, 10))


def test_a_link_fills_a_calculator_on_a_later_page(tmp_path):
    links = "{a|b} [Dodge](calculator:book.save?score=7&edge=1) or\n[flee](calculator:book.sav)"
    pages = {
        "index.md": "# B",
        "a.md": f"# A\n\n```generator it\n{links}\n```",
        "z.md": "# Z\n\n```calculator save\ninputs: {score: 1, edge: 0}\nvalues: {x: score + edge}\n```",
    }
    book = read_files(tmp_path, pages)
    address = "../z/?ts-calculator=book.save&amp;score=7&amp;edge=1#calculator-book-save"
    assert f'<a href="{address}">Dodge</a>' in book.html("a.md")
    assert "<a>flee</a>" in book.html("a.md")
    assert messages(book) == ["4: broken link: no page has the calculator book.sav. Did you mean book.save?"]


def test_rolling_one_part_again_changes_it_and_no_other(road):
    def parts(seed):
        return re.findall(
            r'class="ts-drawn">(.*?)<button type="button" data-seed="(.*?)"', html(road, "stranger", seed)
        )

    before = parts("7")
    for place, changed in ((0, {0}), (4, {4}), (3, {2, 3}), (0, {0})):
        after = parts(before[place][1])
        assert {at for at in range(5) if after[at][0] != before[at][0]} == changed
        before = after
    assert ask(road, "stranger", seed="7-x")["error"]["field"] == "seed"


def test_its_links_and_dice_are_live_from_any_page(road):
    shown = html(road, "stranger", "1")
    assert '<a href="../../people/#resting">resting</a>' in shown
    assert "(<ts-roll>d6</ts-roll>)" in shown
    assert '<a href="../people/#resting">resting</a>' in road.html("people.md")


def test_choices_lists_generators_and_cells_draw_on_one_another(tmp_path):
    beside = f"{COLOURS}\n## Loot\n\n- {{1d2}} {{colours}} gems {{sic}}\n\n```generator chest\n[{{loot}}]\n```"
    book = fenced(tmp_path, r"{no|{chest}} \{x}", beside, "generator")
    gems = {f"[{count} {colour} gems {{sic}}] {{x}}" for count in (1, 2) for colour in ("red", "blue")}
    assert set(texts(book)) == {"no {x}", *gems}


@pytest.mark.parametrize(
    ("body", "results"),
    [("{t.a}{t.b}", 2), ("{t.a}{another t.b}", 4), ("{t.a}{t.a}", 4), ("{t.c}{t.a}", 2), ("{t}", 2)],
)
def test_the_columns_of_a_spreadsheet(tmp_path, body, results):
    book = fenced(tmp_path, body, kind="generator", **{"t.csv": "A,B,C\na,x,only\nb,y,\n"})
    assert len(set(texts(book))) == results


@pytest.mark.parametrize(
    ("label", "attributes", "results"),
    [
        ("d4", "", {"ax", "by"}),
        ("d4", '{roll="each"}', {"ax", "ay", "bx", "by"}),
        ("d4 + Luck", "", "are not known. Put a line such as"),
        ("d4 + Luck", '{dice="d4"}', {"ax", "by"}),
        ("Roll", '{dice="d8"}', "no row for many rolls of d8"),
    ],
)
def test_a_table_is_drawn_from_only_with_its_own_odds(tmp_path, label, attributes, results):
    table = f"## T\n\n| {label} | A | B |\n|-|-|-|\n| 1-2 | a | x |\n| 3-4 | b | y |\n{attributes}"
    book = fenced(tmp_path, "{t.a}{t.b}", table, "generator")
    assert results in messages(book)[0] if isinstance(results, str) else set(texts(book)) == results


def test_rolls_side_by_side_are_rolled_apart(tmp_path):
    table = "## T\n\n| d2 | Left | d4 | Right |\n|-|-|-|-|\n| 1 | a | 1-3 | x |\n| 2 | b | 4 | y |"
    assert set(texts(fenced(tmp_path / "a", "{t.left}{t.right}", table, "generator"))) == {"ax", "ay", "bx", "by"}
    assert "Name one, as in {t.left}" in messages(fenced(tmp_path / "b", "{t}", table, "generator"))[0]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("A\n{colors}", "5: there is no table, list or generator “colors”. Did you mean colours?"),
        ("{colours.shade}", "4: the table colours has no column “shade”"),
        ("A\n{colours", "5: a { is never closed"),
        ("`{colours}`", "4: a part in braces cannot stand in code"),
        ("[x](gone.md)", "4: broken link"),
        ("{it} {it}", "3: book.it gives no answer. This result runs on too long"),
        ("", "3: a generator needs a line of text"),
    ],
)
def test_a_mistake_has_its_line(tmp_path, body, fault):
    assert [each[: len(fault)] for each in messages(fenced(tmp_path, body, COLOURS, "generator"))] == [fault]


def test_a_plain_book_gets_no_script_through_a_generator(tmp_path):
    evil = '<b onclick="x()">a</b><script>x()</script> [a](javascript:x())'
    book = fenced(tmp_path, f"{evil} {{{evil}|{evil}}} {{list}}", f"## List\n\n- {evil}", "generator")
    assert not re.search("<script|<b onclick|href=.javascript", html(book, "it", "1"))


def chain(root, link, length):
    """The generator `it` draws on link 1, and so on to the last, which is a list."""
    links = "".join(link.replace("THIS", f"n{n}").replace("NEXT", f"n{n + 1}") for n in range(1, length))
    return fenced(root, "{n1}", f"{links}## n{length}\n\n- end\n", "generator")


LINKS = [
    "## THIS\n\n- {NEXT}\n\n",
    "## THIS\n\n| d2 | Word |\n|---|---|\n| 1 | {NEXT} |\n| 2 | {NEXT} |\n\n",
    "```generator THIS\n{NEXT}\n```\n\n",
]


@pytest.mark.parametrize("link", LINKS)
def test_a_chain_within_the_limit_is_followed_to_its_end(tmp_path, link):
    assert texts(chain(tmp_path, link, 20), count=2) == ["end", "end"]


@pytest.mark.parametrize("link", LINKS)
def test_a_long_chain_is_refused_by_the_stated_limit(tmp_path, link):
    first = messages(chain(tmp_path, link, 300))[0]
    assert first.startswith("3: book.it gives no answer")
    assert "20 deep" in first


def test_each_generator_that_reaches_a_mistaken_cell_is_refused(tmp_path):
    lists = "```generator too\n{outer}\n```\n\n## Outer\n\n- {inner}\n\n## Inner\n\n- {colours.shade}\n\n"
    book = fenced(tmp_path, "{outer}", lists + COLOURS, "generator")
    assert ["no column “shade”" in each for each in messages(book)] == [True, True]
