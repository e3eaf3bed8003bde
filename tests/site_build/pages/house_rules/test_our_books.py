"""Layers over the bundled books: each price and rate is a row, and every use of it follows."""

import pytest

from calculators.layers.shapes import Shape
from calculators.markup import Links
from calculators.sheets.markup import sample_inputs, shown
from rules_core import InputError, Standing
from site_build.faults import BuildError
from site_build.pages.linking.rules import rule_headings, sheet_headings
from tests.actions import Bout
from tests.books import DECLARED
from tests.layers import amend, layered, words
from tests.projects import read

DBZX = [
    amend("dbzx.xp-prices", "name | XP for +10", "Skill | 5", "Move | 0"),
    amend("dbzx.xp-ladders", "name | XP a step | Fee", "Power Level | 20 | 0"),
    amend("dbzx.powers", "name | cost | second cost", "Energy Blast | 2 |", "Teleportation | | 4"),
    amend("dbzx.powers add", "name | cost | unit", "Solar Flare | 15 | target"),
    amend("dbzx.powers remove", "name", "Boost Actions"),
    amend("dbzx.special-effects", "name | cost", "Bending | 1"),
    amend("dbzx.special-effects add", "name | cost | unit | of", "Dazzling | 3 | level | Energy Blast, Solar Flare"),
    amend("dbzx.ki-maneuver-prices", "name | power", "+1 to hit | 3"),
    amend("dbzx.rates", "name | figure", "Grab penalty | 0", "Hits per Physical | 20", "Characteristic points | 60"),
    amend("dbzx.skills", "name | characteristic", "Evasion | Move"),
    amend("dbzx.skills add", "name | characteristic", "Sense Ki | Mental"),
    amend("dbzx.skills remove", "name", "Performance"),
    amend("dbzx.slams", "name | hexes a die", "Collision | 10"),
]
HOUSE = [
    amend("house.tiered-prices", "name | skill", "0–99 | 2.5"),
    amend("house.common-prices", "name | XP a point", "Hits | 1", "Power Level | 2"),
    amend("house.effects", "name | energy", "Homing | 5", "Rapid Fire | 7"),
    amend("house.effects add", "name | energy", "Piercing | 30"),
    amend("house.machs add", "name | times | altitude | energy", "13 | 15 | 300 | 2k"),
    amend("house.rates", "name | figure", "XP per gravity level | 20"),
]
ZENFAR = [
    amend("zenfar.weapons", "name | dice", "FluxSaber | 8"),
    amend("zenfar.weapons remove", "name", "KNStunner"),
    amend("zenfar.protection-2", "name | dice", "MicroWeave | 3"),
    amend("zenfar.protection-2 remove", "name", "PowerArmor"),
    amend("zenfar.stances", "name | attacks", "Offensive | +30"),
    amend("zenfar.difficulties add", "name | rating", "Heroic | 40"),
]
MEGAMAN = [
    amend("megaman.skill-prices", "name | Above it", "Normal | 3"),
    amend("megaman.skills add", "name | links", "Cooking | Charm or Intelligence"),
    amend("megaman.advantages", "name | least | most", "Lucky | 1 | 1"),
    amend("megaman.types", "name | modifiers", "Quick | Quickness +4, Defense -1"),
    amend("megaman.chips", "name | damage", "Cannon | 2d6"),
    amend("megaman.chips add", "name | damage | target | uses", "Sword | 3d6 | 4 | Melee Chips"),
    amend("megaman.rates", "name | figure", "First upgrade | 100"),
]
SWING = "attribute1=20 attribute2=20 skill=20 opposing=20"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    layers = ("## Changes\n\n" + "".join(lines) for lines in (DBZX, HOUSE, ZENFAR, MEGAMAN))
    return read(layered(tmp_path_factory.mktemp("layer"), ["dbzx", "house", "zenfar", "megaman"], *layers))


def ask(found, question):
    id, *pairs = question.split()
    return found.calculators[id].run(dict(pair.split("=") for pair in pairs), {})


def sheet(site, id, inputs, sample=""):
    declared = site.declarations.sheets[id]
    inputs = (sample_inputs(declared, sample) if sample else {}) | inputs
    return shown(declared, inputs, {}, Links(rule_headings(site) | sheet_headings(site, id.partition(".")[0]), ""))


@pytest.mark.parametrize(
    ("question", "name", "ours", "books"),
    [
        ("dbzx.xp trait=skill start=0 target=15", "xp", 8, 15),
        ("dbzx.xp trait=power-level start=900 target=1100", "xp", 220, 210),
        ("dbzx.xp-reach trait=skill start=0 xp=10", "reach", 20, 10),
        ("dbzx.energy-blast dice=100 bends=2", "dv", 22, 20),
        ("dbzx.biggest-blast base=23 chance=80%", "dice", 155, 310),
        ("dbzx.biggest-blast base=23 chance=80% power=100", "dice", 50, 100),
        ("dbzx.build-up dice=200 phases=1 base=23", "chance", 4 / 216, 215 / 216),
        ("dbzx.beam-struggle gap=60 phases.0.first=9 phases.0.second=8", "first_power", 18, 9),
        ("dbzx.teleportation distance=2km thickness=5", "power", 60, 50),
        ("dbzx.ki-maneuver hit=10", "power", 30, 10),
        ("dbzx.grab attacker=30 defender=30", "attacker_base", 30, 28),
        ("dbzx.build mental=10 combat=10 physical=10 move=10", "hits", 200, 100),
        ("dbzx.build mental=10 combat=10 physical=10 move=10", "points_left", 20, 0),
        ("dbzx.slam kind=collision physical=1 speed=100", "dice", 10, 33),
        ("house.xp trait=skill start=0 target=3", "xp", 8, 15),
        ("house.xp-reach trait=hits start=0 xp=50", "reach", 50, 10),
        ("house.award xp=100 power_level=400", "power_level", 425, 450),
        ("house.blast dice=10 homing=yes", "energy", 15, 30),
        ("house.gravity body=12 start=0 weeks=4", "xp", 780, 390),
        (f"zenfar.attack {SWING} weapon=knsaber stance=offensive", "score", 70, 60),
        ("megaman.skill-cost rating=5 attribute=3", "cost", 9, 7),
        ("megaman.upgrades count=3", "cost", 700, 3500),
    ],
)
def test_an_answer_follows_its_row_and_the_book_is_as_it_was(site, question, name, ours, books):
    amended, printed = ask(site.declarations, question), ask(DECLARED, question)
    assert (amended.numbers[name], printed.numbers[name]) == pytest.approx((ours, books))
    assert any(step.standing is Standing.HOUSE and "in the book" in step.text for step in amended.steps)
    assert not any(step.amended for step in printed.steps)


@pytest.mark.parametrize(
    ("question", "name", "value"),
    [
        ("dbzx.listed-price kind=solar-flare amount=3 effect=dazzling effect_amount=2", "dv", 11),
        ("dbzx.xp-reach trait=move start=1 xp=0", "reach", 10**15),
        ("house.blast dice=10 effect_piercing=2", "energy", 70),
        ("house.flight mach=13 move=10", "energy", 2000),
        ("zenfar.check attribute1=20 attribute2=20 skill=20 difficulty=heroic", "score", 20),
    ],
)
def test_a_new_row_is_priced(site, question, name, value):
    assert ask(site.declarations, question).numbers[name] == value


def test_an_amended_weapon_and_armour_are_another_printed_pair(site):
    ours = ask(site.declarations, f"zenfar.attack {SWING} weapon=fluxsaber armour=microweave")
    books = ask(DECLARED, f"zenfar.attack {SWING} weapon=optisuit unarmed=6 armour=microweave field=pulse-shield")
    assert ours.numbers["mean_per_hit"] == books.numbers["mean_per_hit"]
    assert "FluxSaber rolls 8d5 (FluxSaber: dice is 8 here, and 6 in the book)" in [step.text for step in ours.steps]


@pytest.mark.parametrize(
    "question",
    [
        "dbzx.xp trait=combat start=1 target=9",
        "dbzx.deflection dice=30",
        "dbzx.ki-maneuver dice=4",
        "house.blast dice=10 bend=90",
        f"zenfar.attack {SWING} weapon=knsaber armour=nanoarmor",
        "megaman.skill-cost rating=2 attribute=3",
    ],
)
def test_an_answer_that_uses_no_amended_row_is_the_books_own(site, question):
    ours, books = ask(site.declarations, question), ask(DECLARED, question)
    assert (ours.numbers, ours.steps) == (books.numbers, books.steps)


@pytest.mark.parametrize(
    "question",
    [
        "dbzx.boost-actions actions=2",
        "dbzx.ki-maneuver actions=2",
        "zenfar.swings flux=9 weapon=knstunner",
        f"zenfar.attack {SWING} weapon=knsaber armour=powerarmor",
    ],
)
def test_what_is_struck_out_is_refused(site, question):
    with pytest.raises(InputError, match="struck out"):
        ask(site.declarations, question)


def test_a_sheet_prices_what_is_added_and_keeps_what_has_gone(site):
    flare = {"powers.5.kind": "solar-flare", "powers.5.amount": "2", "powers.6.kind": "once-ours"}
    dazzling = {"powers.1.effect": "dazzling", "powers.1.effect_amount": "2"}
    skills = {"skills.sense_ki": "4", "skills.performance": "1", "basket.0.trait": "sense-ki", "basket.0.points": "10"}
    reply = sheet(site, "dbzx.character", flare | dazzling | skills, "tak-eon")
    read_as, cautions = reply["read_as"], reply["html"]["cautions"]
    assert read_as["powers.5.name"].startswith("30 Power, DV 3")
    assert read_as["powers.1.name"].startswith("100 Power, DV 16")
    assert read_as["powers.2.name"].startswith("50 Power, DV 5")
    assert [read_as[f"skills.{name}"] for name in ("sense_ki", "evasion")] == ["total 9", "total 20"]
    assert (read_as["basket.0.points"], reply["values"]["skill_points_left"]) == ("5 XP", -5)
    for said in ("Boost Actions is struck out", "Performance is struck out", "“once-ours”, which is not listed"):
        assert said in cautions


def test_a_fight_pays_the_amended_price_and_offers_no_struck_power(site):
    powers = {"powers.0.kind": "energy-blast", "powers.0.dice": 10, "powers.1.kind": "boost-actions"}
    flurry = {"powers.2.kind": "ki-maneuver", "powers.2.dice": 2, "powers.2.actions": 1, "powers.2.name": "Flurry"}
    bout = Bout("dbzx.character", site.declarations).sample("Silver")
    bout.character("Ren", {"name": "Ren", "mental": 10, "combat": 10} | powers | flurry)
    assert "Boost Actions" not in bout.offers("Ren")
    words = bout.card("Ren", "Energy Blast", "Silver").words()
    assert "Cost 20 Power" in words
    assert "house rule Energy Blast: cost is 2 here, and 1 in the book." in words
    assert "struck out" not in words
    assert "Flurry" not in bout.offers("Ren")
    assert "Flurry uses Boost Actions, which is struck out" in sheet(site, "dbzx.character", flurry)["html"]["cautions"]


def test_an_attack_on_struck_armour_is_warned_of(site):
    bout = Bout("zenfar.character", site.declarations).character("Raider", {"armour": "powerarmor"})
    bout.character("Ash", {"agility": 25, "weapons.0.weapon": "knsaber"})
    warned = bout.card("Ash", "KNSaber", "Raider").dice("To hit", 1).words(seed=1)
    assert "This counts something that is struck out" in warned


def test_the_forced_half_and_rapid_fire_pay_the_amended_price(site):
    assert sheet(site, "house.character", {"awards.0.xp": "100"})["values"]["power_level"] == 425
    parts = ask(site.declarations, "house.rapid-fire energy=100 shots=4").parts
    assert parts[-1].text == "Pay 7 more energy for the effect."


def test_a_net_battle_has_the_amended_and_the_added_chip(site):
    ours, books = (
        Bout("megaman.navi", found).sample("VoltMan").character("Met", {"name": "Met"})
        for found in (site.declarations, DECLARED)
    )
    assert set(ours.offers("VoltMan")) - set(books.offers("VoltMan")) == {"Sword"}
    cannon, printed = (bout.card("VoltMan", "Cannon", "Met") for bout in (ours, books))
    assert cannon.risk("Met")["mean"] > 1.5 * printed.risk("Met")["mean"]
    assert "is 2d6 here, and 1d6 in the book" in cannon.words()


def test_a_zenfar_fight_swings_the_amended_weapon(site):
    bout = Bout("zenfar.character", site.declarations).extra("Raider", agility=20, protection=0)
    bout.character("Ash", {"agility": 25, "flux": 30, "weapons.0.weapon": "fluxsaber"})
    words = bout.card("Ash", "FluxSaber", "Raider").dice("To hit", 1).words(seed=1)
    assert "FluxSaber: dice is 8 here, and 6 in the book" in words


def test_a_navi_follows_its_amended_type_and_advantage(site):
    values = sheet(site, "megaman.navi", {"advantages.0.rating": ""}, "voltman")["values"]
    assert (values["quickness"], values["defense"], values["freebies_left"]) == (9, 2, 2)


def test_the_pages_build_and_show_the_changes(site):
    assert not [fault for fault in site.faults if fault.is_error]
    assert "Sword" in site.pages["megaman/chips.md"].html
    assert "At this table, Average damage" in site.pages["megaman/chips.md"].html
    assert "Energy Blast: cost is 2 here, and 1 in the book" in site.pages["dbzx/blasts.md"].html
    assert "Collision: hexes a die is 10 here" in site.pages["dbzx/slams.md"].html
    assert "Grab (see house rule), an action" in words(site.pages["dbzx/cards.md"].html)
    silver = words(site.pages["dbzx/samples.md"].html.partition('id="silver"')[2])
    assert "House rule See Changes" in silver
    assert "Struck out: Boost Actions" not in silver


def test_a_column_that_is_worked_out_sends_the_gm_to_those_behind_it(tmp_path):
    with pytest.raises(BuildError, match="“Power” is worked out from the columns that you can amend: name, cost,"):
        read(layered(tmp_path, ["dbzx"], "## Ours\n\n" + amend("powers", "name | Power", "Flight | 2")))


def test_the_house_book_builds_without_the_book_that_it_is_compared_with(tmp_path):
    site = read(layered(tmp_path, ["house"]))
    assert not [fault for fault in site.faults if fault.is_error]
    assert "ZX: 1 XP a point." in words(site.pages["house/compared.md"].html)


def test_only_tables_that_hold_no_price_are_closed_to_house_rules():
    closed = {id for id, table in DECLARED.tables.items() if not Shape.of(table) and not table.drawn_from}
    assert closed == {
        "dice.limits",
        "dbzx.measures",
        "dbzx.throwing",
        "dbzx.throwing-speeds",
        "dbzx.throwing-totals",
        "megaman.allowances",
    }
