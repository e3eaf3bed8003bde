import gzip
import json

from site_build.with_mkdocs.lunr import lunr_script
from site_build.writing.search import add_search_worker, index_for_search
from tests.projects import project, read

PAGE = """
    # Arms

    ## Swords {#swords terms="Sword" aliases="blade"}

    ***Parry.*** Roll 2d6 to *turn* a blow.

    | d6 | Weapon | Cost |
    |---|---|---|
    | 1-6 | Sabre | 10 |

    ## Again

    ::: rule keep.swords
"""


def indexed(root, pages):
    site = read(project(root, pages))
    add_search_worker(site, lunr_script())
    index_for_search(site)
    return site


def unpacked(site, name):
    return json.loads(gzip.decompress(site.files[f"assets/tableside/search/keep/{name}.bin"]))


def test_names_and_text(tmp_path):
    site = indexed(tmp_path, {"index.md": PAGE})
    entries = next(entries for url, _, _, entries in unpacked(site, "names")["pages"] if url == "keep/")
    assert entries[1] == ["swords", 2, "Swords", ["Sword"], ["blade"], ["Parry", "Sabre"]]
    text = unpacked(site, "text-0")["keep/"]
    assert text["swords"] == "Parry. Roll 2d6 to turn a blow.\n\v\n\vd6\tWeapon\tCost\n1-6\tSabre\t10"
    assert "Parry" not in text["again"]


def test_a_row_names_only_what_it_describes(tmp_path):
    page = """
        # Tables

        | d6 | Goal | Twist | More |
        |---|---|---|---|
        | 1 | Heal | Hidden | |
        | 2 | Flee | 12 | Hide |
        | 3 | Haste | You move twice as fast. | |
        | 4 | Pike | 1d10 | |

        | Weapon | Cost |
        |---|---|
        | Spear, Long sword, Mace (d8 damage) | 10 |
        | Crossbow, light | 25 |
    """
    entries = unpacked(indexed(tmp_path, {"index.md": page}), "names")["pages"][0][-1]
    assert entries[0][-1] == ["Haste", "Pike", "Spear", "Long sword", "Mace", "Crossbow, light"]


def test_a_corrected_sentence_changes_one_small_file_and_no_page(tmp_path):
    pages = {f"{number}.md": f"# Room {number}\n\nIt is dark." for number in range(200)}
    before = indexed(tmp_path / "before", pages)
    after = indexed(tmp_path / "after", {**pages, "7.md": "# Room 7\n\nIt is lit."})
    assert before.built == after.built
    (changed,) = [path for path, content in after.files.items() if content != before.files[path]]
    assert len(json.loads(gzip.decompress(after.files[changed]))) < 100


def test_the_worker_keeps_lunrs_licence(tmp_path):
    site = indexed(tmp_path, {"index.md": PAGE})
    header = site.files[site.built["search"]["worker"]][:1500].decode()
    assert "Oliver Nightingale" in header
    assert "Permission is hereby granted" in header
    assert "@license MIT" in header
