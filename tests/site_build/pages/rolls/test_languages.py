import json

import pytest

from calculators.door import calculate
from site_build.command import main
from site_build.faults import BuildError
from tests.folders import folder, read_files
from tests.projects import project, read

GERMAN = "# Burg\n\nEin Schwert macht 1W6+2 Schaden, ein Bogen 1d6.\n"
ROLL = "<ts-roll>1W6+2</ts-roll>"


def test_the_first_page_gives_the_book_its_language_and_another_may_differ(tmp_path):
    files = {"index.md": "---\nlang: DE_at\n---\n# A\n", "b.md": GERMAN, "c.md": "---\nlang: no\n---\n# C\n\n2T6, 1W6"}
    book = read_files(tmp_path, files)
    assert ([page.lang for page in book.pages], book.faults) == (["de-AT", "de-AT", "no"], [])
    assert ROLL in book.html("b.md")
    assert "<ts-roll>2T6</ts-roll>, 1W6" in book.html("c.md")


def test_the_flag_overrules_the_first_page(tmp_path):
    assert ROLL in read_files(tmp_path, {"index.md": f"---\nlang: en\n---\n{GERMAN}"}, lang="de").html("index.md")


def test_a_name_that_is_no_code_is_refused(tmp_path):
    assert read_files(tmp_path / "a", {"index.md": "---\nlang: German\n---\n"}).faults == [
        ("index.md", 1, "front-matter")
    ]
    with pytest.raises(BuildError, match="`lang` of keep: “German” is not a language's code"):
        read(project(tmp_path / "b", {"index.md": GERMAN}, book={"lang": "German"}))


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("Der Sturz macht 2W6+1.", ["--lang de"]),
        ("Падение: 2к6. Upadek: 2k6. Fallet: 2T6.", ["--lang pl", "--lang ru", "--lang sv"]),
        ("Roll 3d. Help gives +1d. A club does 2d+1.", ["--dice d6"]),
        ("Room T4 has a 3D map.", []),
        ("Take 1d6, 2d6 or 3d6, and 2k10.", []),
    ],
)
def test_check_names_the_setting_that_would_make_dice_roll(tmp_path, capsys, text, hints):
    main(["check", str(folder(tmp_path, {"index.md": f"# A\n\n{text}\n"})), "--json"])
    faults = json.loads(capsys.readouterr().out)
    assert sorted((fault["kind"], fault["line"], fault["message"][-9:]) for fault in faults) == [
        ("unrolled-dice", 3, hint) for hint in hints
    ]


def test_a_translation_beside_its_book_is_not_passed_over(tmp_path):
    book = read_files(tmp_path, {"index.md": "# A\n\n" + "Take 2d6. " * 40, "de.md": "# B\n\n" + "Nimm 2W6. " * 10})
    assert book.faults == [("de.md", 3, "unrolled-dice")]


def test_a_book_names_its_die_in_its_front_matter(tmp_path):
    book = read_files(tmp_path, {"index.md": "---\ndice: d6\n---\n# A\n\nRoll 3d, 2d+1 or 1d."})
    assert (book.faults, book.text("index.md")) == ([], "A Roll 3d, 2d+1 or 1d.")
    assert '<ts-roll dialect="d6">2d+1</ts-roll>' in book.html("index.md")


@pytest.mark.parametrize(
    ("lang", "typed", "meant"),
    [("de", "1.500", 1500), ("de", "1,500", 1.5), ("de", "1.200,5", 1200.5), ("en", "1,500", 1500)],
)
def test_numbers_are_typed_as_the_language_writes_them(tmp_path, lang, typed, meant):
    python = (
        "from fractions import Fraction\nfrom calculators import calculator\n"
        '@calculator("keep.load", "Load", opens={"kg": "2"})\ndef load(kg: Fraction) -> Fraction:\n    return kg\n'
    )
    site = read(project(tmp_path, {"index.md": "# A\n\n::: calculator keep.load\n"}, python, book={"lang": lang}))
    assert calculate(site.declarations.calculators["keep.load"], {"kg": typed}, {}).answer["values"] == {
        "result": meant
    }
