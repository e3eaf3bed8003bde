import pytest
from markdown_it import MarkdownIt

from rules_core.dice.notation import Dialect
from site_build.pages.notation import Notation
from site_build.pages.rolls.in_text import mark_dice


def render(source, dialect=Dialect.COMMON):
    parser = MarkdownIt()
    tokens = parser.parse(source)
    mark_dice(tokens, Notation(dialect))
    return parser.renderer.render(tokens, parser.options, {}).strip().removeprefix("<p>").removesuffix("</p>")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("Take 2d6+1, or d4.", "Take <ts-roll>2d6+1</ts-roll>, or <ts-roll>d4</ts-roll>."),
        (r"*1d6\*10* & 3d6>=5", "<em><ts-roll>1d6*10</ts-roll></em> &amp; <ts-roll>3d6&gt;=5</ts-roll>"),
        (
            "**1d6** + 2",
            '<strong><ts-roll dice="1d6 + 2">1d6</ts-roll></strong><ts-roll dice="1d6 + 2" continues=""> + 2</ts-roll>',
        ),
        ("[Might](a) + d6", '<a href="a">Might</a><ts-roll dice="«Might» + d6"> + d6</ts-roll>'),
        ("d6 x 10p", '<ts-roll dice="d6 x 10" unit="p">d6 x 10p</ts-roll>'),
        ("[d4](a) d6", '<a href="a">d4</a> <ts-roll>d6</ts-roll>'),
        ("d6\n+2 for cover", "<ts-roll>d6</ts-roll>\n+2 for cover"),
    ],
)
def test_dice_become_rollable(source, html):
    assert render(source) == html


@pytest.mark.parametrize(
    "source",
    [
        "# Roll 1d6",
        "`1d6`",
        "    1d6",
        "[roll **1d6**](a)",
        '<a href="a">1d6</a>',
        "<code>1d6</code>",
        "![1d6](a)",
        "R2**d6**",
    ],
)
def test_dice_that_stay_text(source):
    assert "ts-roll" not in render(source)


def test_a_roll_carries_its_dialect():
    assert render("d8+d8", Dialect.PLUS_KEEPS_HIGHEST) == '<ts-roll dialect="plus-keeps-highest">d8+d8</ts-roll>'
