"""A `calculator` fence: its form, its answer, its examples and an author's mistakes."""

import json

import pytest

from site_build.command import main
from site_build.faults import BuildError
from site_build.pipeline import write_site
from tests.folders import folder, read_files
from tests.projects import project, read
from tests.salt_road import FILES, RULES, ask, fenced, messages

GROUND = "## Ground\n\n| Ground | Extra dice |\n|---|---|\n| Earth | 0 |\n| Stone | 1 |\n| Water | −2 |\n| Fog | — |\n"
IN = "9: in the formula for count, "
FALL = """title: Falling damage
inputs:
  height: {label: Height, unit: m, opens: 12}
  ground: {table: ground}
values:
  count: min(20, height // 3 + ground.extra_dice)"""


@pytest.fixture(scope="module")
def road(tmp_path_factory):
    return read_files(tmp_path_factory.mktemp("road"), FILES)


def test_the_working_is_written_from_the_formulas(tmp_path):
    book = fenced(tmp_path, FALL, GROUND)
    answer = ask(book, "it", height="12 m", ground="water")
    assert answer["values"] == {"count": 2}
    assert [(step["text"], step["rule"]) for step in answer["working"]] == [
        ("Ground, Water: Extra dice is −2", "book.ground"),
        (
            "Count: lowest of (20, round down(Height ÷ 3) + Extra dice of Ground) = "
            "lowest of (20, round down(12 ÷ 3) + (−2)) = 2",
            "book.book",
        ),
    ]
    assert 'data-value="4"' in book.html("index.md")
    assert ask(book, "it", height="tall", ground="earth")["error"]["field"] == "height"


@pytest.mark.parametrize(("book", "page", "kg"), [("en", "de", 1.5), ("de", "en", 1500)])
def test_a_typed_number_is_read_in_the_language_of_the_fences_page(tmp_path, book, page, kg):
    fence = "```calculator weigh\ninputs: {kg: 1}\nvalues: {load: kg}\n```"
    pages = {"index.md": "# Keep", "loads.md": f"---\nlang: {page}\n---\n# Loads\n\n{fence}"}
    site = read(project(tmp_path, pages, book={"lang": book}))
    assert site.declarations.calculators["keep.weigh"].run({"kg": "1,500"}, {}).numbers == {"load": kg}


def test_a_blank_cell_is_never_taken_for_zero(tmp_path):
    book = fenced(tmp_path / "a", FALL, GROUND)
    assert messages(book) == ["9: count has no answer when ground is fog. The book gives no Extra dice for Fog."]
    assert ask(book, "it", height="9", ground="fog")["error"]["message"] == "The book gives no Extra dice for Fog."
    book = fenced(tmp_path / "b", FALL.replace("ground.extra_dice", "(ground.extra_dice or 0)"), GROUND)
    assert (messages(book), ask(book, "it", height="9", ground="fog")["values"]) == ([], {"count": 3})


def test_dice_give_their_odds_until_they_are_rolled_or_typed(road):
    assert road.faults == []
    assert [ask(road, "save", score=score)["values"]["saved_chance"] for score in (0, 12, 25)] == [0.05, 0.6, 0.95]
    assert ask(road, "save", score=25, roll_shown="20")["values"] == {"roll": 20, "saved": False, "saved_chance": 0.95}
    assert ask(road, "save", score=9, roll_shown="21")["error"]["field"] == "roll_shown"
    rolls = [ask(road, "save", score=12, seed=seed)["values"] for seed in range(200)]
    assert {each["roll"] for each in rolls} == set(range(1, 21))
    assert all(each["saved"] == (each["roll"] <= 12) for each in rolls)


def test_an_attack_looks_up_its_scar(road):
    blow = {"weapon": "sabre", "armour": 1, "guard": 3}
    odds = ask(road, "attack", **blow)
    assert odds["values"]["damage_mean"] == 3.5
    assert [chance for _, chance in odds["tables"][0]["rows"]] == ["87.5%", "12.5%"]
    assert ask(road, "attack", **blow, hampered=True)["values"]["damage_mean"] == 1.5
    struck = ask(road, "attack", **blow | {"weapon": "pike", "guard": 9}, roll_shown="4 6")
    assert struck["shown"][-1]["text"].startswith("A broken arm")


def test_some_real_dice_leave_the_odds_of_the_rest(tmp_path):
    book = fenced(tmp_path, "values:\n  hit: d20 >= 11\n  damage: 2d6 if hit else 0")
    assert ask(book, "it")["values"] == {"hit_chance": 0.5, "damage_mean": 3.5}
    assert ask(book, "it", hit_shown="15")["values"] == {"hit": True, "damage_mean": 7}
    assert ask(book, "it", hit_shown="15", damage_shown="3 5")["values"]["damage"] == 8


def test_dice_with_too_many_ways_still_roll(tmp_path):
    book = fenced(tmp_path, "values:\n  total: d1000 * d1000")
    assert "too many ways" in ask(book, "it")["remarks"][0]["text"]
    assert ask(book, "it", total_shown="30", total_shown_2="5")["values"] == {"total": 150}


def test_a_roll_off_the_table_is_a_stated_gap(tmp_path):
    book = fenced(tmp_path, "values:\n  x: t[d4].b", "## T\n\n| A | B |\n|-|-|\n| 1-3 | 5 |")
    answer = ask(book, "it")
    assert answer["values"] == {}
    assert answer["remarks"][0]["text"] == "X has no answer on 25% of rolls. “T” has no row for 4."


def test_a_menu_tells_a_bonus_from_a_penalty(tmp_path):
    book = fenced(tmp_path, "inputs:\n  edge: {choices: [+1, −1], opens: −1}\nvalues:\n  total: 10 + edge")
    assert 'data-value="9"' in book.html("index.md")
    assert [ask(book, "it", edge=edge).get("values") for edge in ("+1", "-1", "1")] == [
        {"total": 11},
        {"total": 9},
        None,
    ]


def test_choices_dice_boxes_defaults_and_sentences_with_colons(tmp_path):
    body = """standing: our ruling
inputs:
  Cover: {choices: {None: 0, "Half": -2}}
  die: d8
  bonus: {default: 1, least: -5}
values:
  best: mean(die) + cover + bonus
  verdict: "Go: now" if best > 4 else "Wait\""""
    book = fenced(tmp_path, body)
    assert ask(book, "it", cover="half", die="2d6")["values"] == {"best": 6, "verdict": "Go: now"}
    assert ask(book, "it", cover="half", die="d8", bonus=-1)["working"][-1]["standing"] == "our ruling"
    assert ask(book, "it", cover="half", die="2d")["error"]["field"] == "die"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("height //", "hieght //", f"{IN}there is no input, value or table named “hieght”. Did you mean height?"),
        (".extra_dice", ".extra", f"{IN}the table ground has no column “extra”. Did you mean extra_dice?"),
        (".extra_dice", "", f"{IN}ground is a whole row"),
        (".extra_dice", ".ground", "9: count has no answer for the figures that the form `opens` with"),
        ("ground.extra_dice", '(ground = "Stoen")', f"{IN}it can never be “Stoen”. Did you mean Stone?"),
        ("min(", "ROUNDDOWN(", f"{IN}there is no function “rounddown”. Write floor"),
        ("dice)", "dice", f"{IN}its brackets do not match"),
        ("table: ground", "table: grund", "7: there is no table “grund”. Did you mean ground?"),
        ("unit:", "units:", "6: `height` has no setting “units”. Did you mean unit?"),
        ("opens: 12", "opens: 2, least: 3", "6: the input height refuses its own figure: Too low"),
        ("opens: 12}", "opens: 12", "6: this line cannot be read"),
        ("values:", "value:", "8: `calculator` has no setting “value”. Did you mean values?"),
        ("  count:", "  height:", "9: the name height is used twice"),
        ("  count:", "  dice count:", "9: “dice count” cannot be a name"),
        ("title: Falling damage", "title: !!python/object/apply:os.getcwd []", "4: `title` takes one piece of text"),
    ],
)  # fmt: skip
def test_a_mistake_has_its_line_and_the_nearest_name(tmp_path, old, new, fault):
    book = fenced(tmp_path, FALL.replace(old, new), GROUND.replace("—", "0"))
    assert [message[: len(fault)] for message in messages(book)] == [fault]
    assert "<ts-calculator" not in book.html("index.md")


def test_dice_that_are_used_twice_must_say_how_often_they_are_rolled(tmp_path):
    body = "inputs: {die: d6}\nvalues:\n  x: die - die"
    assert "die holds dice, and is used twice" in messages(fenced(tmp_path / "a", body))[0]
    assert ask(fenced(tmp_path / "b", body.replace("- die", "+ roll(die)")), "it", die="d6")["values"] == {"x_mean": 7}


@pytest.mark.parametrize(
    ("values", "chance"),
    [
        ("x: chance(die >= 2 and die <= 4)", None),
        ("less: die - 1\n  x: chance(less >= 1 and die <= 4)", None),
        ("less: die - 1\n  x: chance(less >= 1 and less <= 3)", 0.5),
        ("less: die - 1\n  x: chance(2 <= die <= 4) + 0 * mean(die)", 0.5),
    ],
)
def test_a_chance_never_takes_one_die_for_two(tmp_path, values, chance):
    book = fenced(tmp_path, f"inputs: {{die: d6}}\nvalues:\n  {values}")
    if chance is None:
        assert "die holds dice, and is used twice" in messages(book)[0]
    else:
        assert ask(book, "it", die="d6")["values"]["x"] == chance


@pytest.mark.parametrize(
    ("written", "typed", "value"),
    [
        ("12 m", "12 m", 12),
        ("{opens: 5ft}", "10 ft", 10),
        ("1.5k", "2k", 2000),
        ("50%", "80", 0.8),
        ("{unit: %, opens: 50}", "80", 0.8),
        ("−2", "-5", -5),
        ("+0", "-5", -5),
        ("[1, 2, 4]", "4", 4),
    ],
)
def test_an_input_is_what_its_figure_shows(tmp_path, written, typed, value):
    book = fenced(tmp_path, f"inputs:\n\xa0\xa0a: {written}\nvalues:\n\tx: a")
    assert ask(book, "it", a=typed)["values"] == {"x": value}


def test_the_box_for_real_dice_names_the_input_that_holds_them(tmp_path):
    book = fenced(tmp_path, "inputs: {weapon: d8}\nvalues:\n  damage: weapon - 1")
    assert ">Damage: Weapon</label>" in book.html("index.md")


def test_too_many_dice_in_all_are_not_thrown(tmp_path):
    book = fenced(tmp_path, "inputs: {count: 1}\nvalues:\n  x: dice(count, 100) - dice(count, 100)")
    assert "the limit is 10,000" in ask(book, "it", count=5001, seed=1)["error"]["message"]


def test_a_formula_has_the_dice_of_its_language(tmp_path):
    page = '---\nlang: de\n---\n```calculator it\nvalues:\n  x: 2W6 + w4 + d4\n  y: IF(yes, "W6", "")\n```'
    answer = ask(read_files(tmp_path, {"index.md": page}), "it")
    assert answer["values"] == {"x_mean": 12, "y": "W6"}


def test_a_fence_of_ours_with_no_name_is_reported(tmp_path):
    book = read_files(tmp_path, {"index.md": "```calculator\nvalues: {x: 1}\n```\n\n```generator\n{a|b}\n```"})
    assert [each[:28] for each in messages(book)] == ["1: a calculator needs a name", "5: a generator needs a name "]


def test_an_example_is_shown_and_stops_even_a_plain_build_when_it_drifts(road, tmp_path):
    assert "she saves 60% of the time" in road.text("index.md")
    book = read_files(tmp_path, FILES | {"index.md": RULES.replace("60%", "65%")})
    with pytest.raises(
        BuildError, match=r"index.md:16: the example has drifted: saved_chance should be 65%, but is 60%"
    ):
        write_site(book.site)


@pytest.mark.parametrize(
    ("printed", "agrees"), [("17%", 1), ("16.7%", 1), ("1/6", 1), ("0.17", 1), ("16%", 0), ("0", 0)]
)
def test_an_example_may_be_rounded_as_the_book_prints_it(tmp_path, printed, agrees):
    book = fenced(tmp_path, f"values: {{six: d6 = 6}}\nexamples: {{printed: {{six_chance: {printed}}}}}")
    assert (book.faults == []) == bool(agrees)


def test_an_erratum_shows_both_figures(tmp_path):
    example = "\nexamples:\n- says: A fall.\n  inputs: {height: 10, ground: earth}\n  printed: {count: 4}\n"
    book = fenced(tmp_path, f"{FALL}{example}  erratum: {{count: 3}}\n  why: It rounds up.", GROUND)
    assert "the book prints 4, but its rule gives 3" in book.text("index.md")


def test_a_plain_book_gets_no_markup_through_a_fence_or_a_spreadsheet(tmp_path):
    evil = "<img src=x onerror=alert(1)>"
    body = f"""title: {evil}
inputs:
  thing: {{table: things, label: {evil}, hint: {evil}}}
values:
  told: {{formula: thing.note, label: {evil}}}
  n: {{formula: 1, unit: {evil}}}
examples: {{says: {evil}, inputs: {{thing: a}}, printed: {{n: 1}}}}"""
    book = fenced(tmp_path, body, "::: table things", **{"things.csv": f"Name,Note\na,{evil} 1d6\n{evil},b"})
    assert "<ts-calculator" in book.html("index.md")
    assert "<img src=x" not in book.html("index.md")


def test_a_mistake_is_an_error_in_a_project_and_another_tools_fence_stays_code(tmp_path):
    site = read(
        project(tmp_path, {"index.md": "# K\n\n```calculator\n1+1\n```\n\n```calculator x\nvalues: {a: b}\n```"})
    )
    assert [(fault.line, fault.is_error) for fault in site.faults] == [(8, True)]


def test_list_and_calc_know_the_fences_of_a_plain_folder(tmp_path, capsys):
    source = ["--project", str(folder(tmp_path, FILES)), "--json"]
    assert main(["list", *source]) == 0
    listed = {each["id"]: each for each in json.loads(capsys.readouterr().out)}
    assert listed["book.attack"]["inputs"][0]["options"] == ["knife", "sabre", "pike"]
    assert main(["calc", "book.save", "score=5", *source]) == 0
    assert json.loads(capsys.readouterr().out)["values"]["saved_chance"] == 0.25
