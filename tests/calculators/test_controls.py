"""A form and an action's card are drawn by the same code, and what an author or a player wrote stays text in both."""

from html.parser import HTMLParser

from calculators.actions.controls import CardControls
from calculators.actions.steps import Given, Pool, Question
from calculators.fields import Choice, Flag, Option, RollButton, Rows, Text
from calculators.language import UNSTATED
from rules_core import Reading, Ruling
from site_build.pages.forms import draw_fields, draw_switch
from tests.actions import Bout

AWKWARD = '"\'><i x="1">&amp;'


class Ties(Ruling, id="keep.ties"):
    """Who wins a <i>tie</i>?"""

    ATTACKER = Reading(AWKWARD, AWKWARD)
    DEFENDER = Reading("The defender", "The example says so.")


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data.strip())

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]


def card_controls(**texts):
    return CardControls("keep", Given(texts, UNSTATED))


def test_a_box_for_real_dice_is_the_same_on_a_card_as_in_a_form():
    field = Text(
        "Real dice: Damage 2d6", name="shown", default="", hint="Each die, or the dice's total", real_dice=True
    )
    in_form = Parsed(draw_fields([field], {"shown": "3 4"}, "keep", {}, ""))
    on_card = Parsed(card_controls(shown="3 4").real_dice(Pool("shown", "Damage", "2d6")))
    assert (on_card.elements[2:], on_card.texts) == (in_form.elements[2:], in_form.texts)
    assert on_card.all("input")[0].items() >= {"name": "shown", "value": "3 4", "data-real-dice": None}.items()


def test_a_rulings_switch_is_the_same_on_a_card_as_under_a_form():
    under_form, on_card = Parsed(draw_switch(Ties.DEFENDER)), Parsed(card_controls().ruling(Ties.DEFENDER))
    assert on_card.all("input") == under_form.all("input")
    assert [radio["value"] for radio in on_card.all("input") if "checked" in radio] == ["defender"]
    assert on_card.all("div")[0]["data-ruling"] == "keep.ties"


def test_written_words_stay_text_in_every_control():
    said = {"label": AWKWARD, "hint": AWKWARD}
    fields = [
        Text(name="line", **said),
        Text(name="lines", lines=3, group=AWKWARD, **said),
        Flag(name="tick", default=False, **said),
        Choice(name="menu", options=(Option(AWKWARD, AWKWARD, 1),), **said),
        RollButton(name="seed", **said),
        Rows(name="rows", each=AWKWARD, fields=(Text(name="line", **said),), **said),
    ]
    typed = dict.fromkeys(("line", "lines", "menu", "seed", "rows.0.line"), AWKWARD)
    controls = card_controls(**{AWKWARD: AWKWARD})
    drawn = [
        draw_fields(fields, typed, "keep", {"line": f"{AWKWARD}!"}, AWKWARD),
        draw_switch(Ties.ATTACKER),
        controls.ruling(Ties.ATTACKER),
        controls.question(Question(AWKWARD, AWKWARD, AWKWARD, hint=AWKWARD)),
        controls.question(Question(AWKWARD, AWKWARD, AWKWARD, (AWKWARD, "No"))),
    ]
    for parsed in map(Parsed, drawn):
        assert AWKWARD in parsed.texts
        assert [(tag, attributes) for tag, attributes in parsed.elements if tag == "i" or "x" in attributes] == []


def test_each_box_on_a_card_has_its_own_label_and_line_and_a_refused_one_is_marked():
    bout = Bout("dbzx.character").sample("Silver").sample("Lady Ninja")
    card = Parsed(bout.card("Silver", "Heavenly Thunder Strike", "Lady Ninja").dice("Control", 19).reply()["body"])
    boxes = [box for box in card.all("input") if box["type"] == "text"]
    ids = [box["id"] for box in boxes]
    assert len(set(ids)) == len(ids) > 5
    assert ids == [label["for"] for label in card.all("label") if "for" in label]
    assert [box["aria-describedby"].split() for box in boxes] == [[e["id"]] for e in card.all("small") if "id" in e]
    assert [box["value"] for box in boxes if "aria-invalid" in box] == ["19"]
