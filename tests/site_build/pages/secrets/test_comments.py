import pytest

from tests.folders import read_files
from tests.layers import words


def page(tmp_path, source, **options):
    return read_files(tmp_path, {"index.md": f"# Inn\n\n{source}"}, **options)


@pytest.mark.parametrize("drafts", [False, True])
@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("He is kind%%wolf, the killer%%.", "He is kind."),
        ("It is locked.\n%%\nwolf\n\nwolf\n%%\nGo on.", "It is locked. Go on."),
        ("It is dark. %%\n- wolf\n%%\n\nGo on.", "It is dark. Go on."),
        ("%%\nwolf\n\nwolf\n%% Go on.", "Go on."),
        ("%%wolf%% %%wolf%%Ale%%wolf%%%%wolf%% 50%%%wolf 5%%%", "Ale 50%"),
        ("<div>\n<b>Ale</b> %%wolf%%\n</div>", "Ale"),
        ("> Ale %%wolf\n\nwolf%% and bread", "Ale and bread"),
        ("Ale <!-- wolf\n\n# wolf\n--> and <!--> bread<!-- wolf --!>.", "Ale and bread."),
        ("A {% comment %} wolf {%- comment -%} wolf {% endcomment %} wolf {% endcomment %} B", "A B"),
        ("A {% # wolf %}{::comment}wolf{:/comment}{/* wolf */} B", "A B"),
        ('Ale\n\n[//]: # (wolf\nwolf)\n\n[//]: #\n"wolf"\n\n[//]: # (wolf\n\n(bread)', "Ale (bread)"),
        ("Ale <!– wolf –> bread", "Ale bread"),
        (
            "Ale\n[//]: # (wolf)\n{{< comment >}}wolf{{< /comment >}}"
            "{% if false %}{% if a %}{% endif %}wolf{% endif %}",
            "Ale",
        ),
        ("%% wolf <!-- %% Ale <!-- wolf %% --> bread", "Ale bread"),
        ("%% wolf`s %% Ale %% wolf`s %% bread %% wolf %%", "Ale bread"),
        ("%%\n```\n%%\nAle %%wolf%%\n\n```\n%%code%%\n```", "Ale %%code%%"),
        ("- Ale\n\n%%\nwolf\n%%\n\n    bread %%wolf%%", "Ale bread"),
        ("| a ` | %%wolf%% | b ` |\n|-|-|-|\n| 1 | 2 | 3 |", "a ` b ` 1 2 3"),
        ("```ad-tip\nAle %%wolf%%\n```", "Tip Ale"),
        ("```statblock\nname: Rat %%wolf%%\n<!-- wolf: 3 -->\nhp: 9\n```", "Rat Add to fight HP 9"),
        ("Ale%%[^1]%%\n\n[^1]: wolf", "Ale"),
        ("![map %%wolf%%](https://example.org/a.png)", "map"),
        ("`%%a%%` `<!-- b -->` \\%%\n\n```\n%% c\n```\n\n    <!-- d", "%%a%% <!-- b --> %% %% c <!-- d"),
        ("".join("%%\n```wolf\n%%\n\n" for _ in range(45)) + "Ale", "Ale"),
    ],
)
def test_a_comment_is_in_neither_edition(tmp_path, source, shown, drafts):
    book = page(tmp_path, source, drafts=drafts)
    assert (words(book.html("index.md")), book.faults) == (f"Inn {shown}", [])
    assert "wolf" not in book.html("index.md")


@pytest.mark.parametrize("opener", ["%%", "<!--", "{% comment %}", "{% comment %}{% comment %}{% endcomment %}"])
def test_one_that_is_never_closed_hides_the_rest_and_is_reported(tmp_path, opener):
    book = page(tmp_path, f"Ale\n\nbread {opener} wolf\n\n## Wolf\n\nwolf")
    assert (book.text("index.md"), book.faults) == ("Inn Ale bread", [("index.md", 5, "secret")])


@pytest.mark.parametrize(
    ("source", "shown", "line"),
    [
        ("Ale %% wolf % and more.\n\nBread\n\n%% wolf %%\n\nCake %% wolf %% too", "Ale", 3),
        ("%%wolf%% Ale\n\n%%\nwolf\n\nBread\n\n%%\nwolf\n%%\n\nCake", "Ale", 5),
        ("Ale %%wolf% and %%wolf%%.", "Ale", 3),
        ("%%\nwolf\n\nwolf\n%%\nAle %%wolf%%\n\nBread\n\n%%\nwolf", "Ale Bread", 12),
    ],
)
def test_a_missing_closer_does_not_turn_the_later_comments_inside_out(tmp_path, source, shown, line):
    book = page(tmp_path, source)
    assert (book.text("index.md"), book.faults) == (f"Inn {shown}", [("index.md", line, "secret")])


def test_what_stands_around_a_comment_keeps_its_shape(tmp_path):
    source = (
        "1. a\n\n<!-- wolf -->\n\n1. b\n\n"
        "| d2 | Who |\n|-|-|\n| 1 | Rat %%a|b%% |\n<!-- | 2 | Wolf | -->\n%% wolf %%\n| 2 | Bat |\n\n"
        "!!! tip\n    c\n\n    %%wolf%%\n\n    d\n\n"
        "Name         Cost\n-----------  ----\nAle %%wolf%% 2"
    )
    html = page(tmp_path, source).html("index.md")
    assert (html.count("<ol"), html.count("<table"), html.count("<td"), html.count("<pre")) == (2, 2, 6, 0)


def test_a_fault_below_a_comment_has_its_line_in_the_file(tmp_path):
    book = page(tmp_path, "%%\n\n\n%%\n\n> [!secret]\n> a\n> b\n\n[x](gone.md)\n\n{% include y %}")
    assert book.faults == [("index.md", 12, "broken-link"), ("index.md", 14, "template")]


def test_front_matter_loses_its_comments_but_never_its_mark(tmp_path):
    files = {
        "index.md": "---\ntitle: Inn %%wolf%%\n%%\nvillain: wolf\n%%\nbeds: 3\n---\nAle",
        "a.md": "---\nodds: 50%%\ndraft: true\n---\nwolf %% wolf",
        "b.md": "<!-- Licence -->\n---\ndraft: true\n---\nwolf",
    }
    book = read_files(tmp_path, files)
    assert (book.text("index.md"), book.outline()) == ("Inn Beds 3 Ale", [])
