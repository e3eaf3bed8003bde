"""A stranger's sheet: the one in the manual."""

import re

import mypy.api
import pytest

from site_build.faults import BuildError
from site_build.writing.characters import write_character_pages
from tests.hero import MANUAL, PAGES
from tests.projects import project, read


def test_it_gets_a_form_a_row_on_its_calculator_and_the_two_pages(tmp_path):
    site = read(project(tmp_path, PAGES, MANUAL))
    write_character_pages(site)
    assert site.faults == []
    assert '<output name="left" aria-live="off" data-value="10">' in site.pages["keep/hero.md"].html
    assert re.search('<ts-fill .*data-counter="hp" data-result="damage"', site.pages["keep/index.md"].html, re.S)
    assert {"characters.md", "fight.md"} <= site.files.keys()


def test_a_site_with_no_sheet_has_neither_page(tmp_path):
    site = read(project(tmp_path, {"index.md": "# The Keep"}))
    write_character_pages(site)
    assert "sheets" not in site.built
    assert "characters.md" not in site.files


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("most=20)] = 0\n    speed", "most=20)] = 0\n    luck: complex = 0\n    speed", "`luck` has the type complex"),
        ("class Hero(Character):", "class Hero(Fighter):", "subclasses Character"),
        ("Fill(blow,", 'Fill(["keep.blows"],', "no calculator keep.blows. Did you mean keep.blow?"),
        ('{"might": hero.might}', '{"mite": hero.might}', "keep.blow has no input `mite`"),
        ('{"hp": 5', '{"hits": 5', "`hits`, which is not a counter"),
        ("left = 10 -", "left = 10 // hero.might -", "ZeroDivisionError"),
        ("speed=4))]", 'speed=4)), Sample(Hero("ash"))]', "a name of its own"),
    ],
)
def test_a_mistake_fails_the_build_at_the_authors_line(tmp_path, right, wrong, words):
    with pytest.raises(BuildError, match=rf"keep\.py:\d+: .*{re.escape(words)}"):
        read(project(tmp_path, PAGES, MANUAL.replace(right, wrong)))


@pytest.mark.parametrize("named", ["blow", '"keep.blow"'])
def test_a_misspelt_result_fails_the_build_at_its_own_line(tmp_path, named):
    code = MANUAL.replace('{blow: "damage"}', f'{{{named}: "damge"}}')
    line = code[: code.index("damge")].count("\n") + 1
    with pytest.raises(BuildError, match=rf"keep\.py:{line}: .*gives no value `damge`. Did you mean damage\?"):
        read(project(tmp_path, PAGES, code))


def test_ids_serve_for_calculators_and_a_result_need_not_be_given_at_first(tmp_path):
    code = MANUAL.replace("Fill(blow,", 'Fill(["keep.blow"],').replace('{blow: "damage"}', '{"keep.blow": "wound"}')
    code = code.replace('"Damage")\n', '"Damage")\n    if might > 9:\n        yield Value("wound", might, "Wound")\n')
    site = read(project(tmp_path, PAGES, code))
    assert re.search('<ts-fill .*data-result="wound"', site.pages["keep/index.md"].html, re.S)


def test_mypy_sees_mistakes_in_a_sheet(tmp_path):
    mistakes = {
        "Fill(blow,": "Fill(view,",
        '{"might": hero.might}': '{"might": hero.mite}',
        "order(brawlers: Sequence[Brawler])": "order(brawlers: Sequence[Hero])",
        "(Brawler(hero.name, speed=hero.speed),": "(hero,",
    }
    for place, (right, wrong) in enumerate([("", ""), *mistakes.items()]):
        (tmp_path / f"keep{place}.py").write_text(MANUAL.replace(right, wrong))
    report, _, _ = mypy.api.run([str(tmp_path), "--strict", "--cache-dir", str(tmp_path / "cache")])
    assert set(re.findall(r"(\w+)\.py:\d+: error", report)) == {"keep1", "keep2", "keep3", "keep4"}, report


@pytest.mark.parametrize(
    ("page", "words"), [("", "no page shows the sheet"), ("::: sheet keep.hero\n" * 2, "embedded once")]
)
def test_it_is_embedded_once(tmp_path, page, words):
    (fault,) = read(project(tmp_path, PAGES | {"hero.md": f"# Hero\n\n{page}"}, MANUAL)).faults
    assert words in fault.message


def test_a_link_opens_a_sample(tmp_path):
    links = "# Cast\n\n[Ash](sheet:keep.hero?sample=ash) and [Asha](sheet:keep.hero?sample=asha)\n"
    site = read(project(tmp_path, PAGES | {"cast.md": links}, MANUAL))
    assert 'href="../../keep/hero/?sample=ash"' in site.pages["keep/cast.md"].html
    assert [fault.message for fault in site.faults] == [
        "broken link: keep.hero has no sample “asha”. Did you mean ash?"
    ]


def test_a_fill_may_name_one_calculator_by_its_id(tmp_path):
    fence = "# Lifting\n\n```calculator lift\ninputs: {might: 1}\nvalues: {stones: 2 * might}\n```"
    site = read(project(tmp_path, PAGES | {"lift.md": fence}, MANUAL.replace("Fill(blow,", 'Fill("keep.lift",')))
    assert (site.faults, list(site.declarations.sheets["keep.hero"].calculators)) == ([], ["keep.lift"])
    assert "<ts-fill " in site.pages["keep/lift.md"].html
