from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import PERCENT, Units
from calculators.dbzx.units import DICE, METRES, SPEED, XP
from calculators.numbers import read_number
from calculators.units import PLAIN
from rules_core import InputError


def read(typed, units=PLAIN):
    return read_number(typed, units, whole=units not in (METRES, PERCENT, SPEED))


@pytest.mark.parametrize(
    ("forms", "units", "number"),
    [
        (
            ["7 mill", "7 mill.", "7mil", "7 million", "7m", "7M", "7 mill. XP", "7,000,000", "7.000.000,0"],
            XP,
            7_000_000,
        ),
        (["25k", "25 K", " 25\u00a0000 ", "25\u202f000", "２５０００", "25’000"], PLAIN, 25_000),
        (["1.5k", "1,5k", "1,500", "1 500", "1'500", "1.500", "1,500.00", "1 1/2 k", "1½k", "1k+500"], PLAIN, 1500),
        (["1,5", "1.5", "1,50", "1 1/2", "1½", "3/2"], PLAIN, Fraction(3, 2)),
        ([".5", ",5", "0.500", "0,500"], PLAIN, Fraction(1, 2)),
        (["1/2 km", "½km", "0,5 km", "250 hexes", "250 move", "500m", "500M", ".5k", "1 km - 500"], METRES, 500),
        (["1 1/2 km", "1.500", "1,500 m", "1.5 KM"], METRES, 1500),
        (["Mach 2", "mach2", "m2", "MACH  2", "1000"], SPEED, 1000),
        (["100d", "100d6", "100 dice", "100D6"], DICE, 100),
        (["80%", "80", "0.8", "0,8", "80 %", "4/5", "0.800"], PERCENT, Fraction(4, 5)),
        (["0.5%"], PERCENT, Fraction(1, 200)),
        (["-2", "–2", "−2", "- 2", "5−7"], PLAIN, -2),
        (["16+7", "+23", "16 + 7", "30-10+3"], PLAIN, 23),
    ],
)
def test_typed_forms(forms, units, number):
    assert {form: read(form, units) for form in forms} == dict.fromkeys(forms, number)


@pytest.mark.parametrize("typed", ["", "-", "+", "1,", "1.", "1/", ".", "16+", "1 5", "1,500,0", "1,00", "7 milli"])
def test_unfinished(typed):
    with pytest.raises(InputError) as refused:
        read(typed)
    assert refused.value.unfinished


@pytest.mark.parametrize(
    ("typed", "units", "cause"),
    [
        ("abc", PLAIN, "not a number"),
        ("NaN", PLAIN, "not a number"),
        ("1/0", PLAIN, "zero"),
        ("1,50,0", PLAIN, "groups of three"),
        ("1,500'000", PLAIN, "groups of three"),
        ("1OO", PLAIN, "does not belong"),
        ("10²", PLAIN, "does not belong"),
        ("1e999", PLAIN, "Write the number out"),
        ("5--2", PLAIN, "two signs"),
        ("300xp", DICE, "Give it in dice"),
        ("100d8", DICE, "does not belong"),
        ("Mach 2", METRES, "speed"),
        ("__import__('os')", PLAIN, "not a number"),
        ("9" * 5000, PLAIN, "too long"),
    ],
)
def test_refusals_name_the_cause(typed, units, cause):
    with pytest.raises(InputError, match=cause) as refused:
        read(typed, units)
    assert not refused.value.unfinished


@pytest.mark.parametrize(
    ("typed", "units", "meanings"),
    [
        ("1.500 km", METRES, [1500, 1_500_000]),
        ("1.234 km", METRES, [1234, 1_234_000]),
        ("2.500k", PLAIN, [2500, 2_500_000]),
        ("1 km + 1.500 km", METRES, [2500, 1_501_000]),
        ("1", PERCENT, [Fraction(1, 100), 1]),
    ],
)
def test_ambiguity_offers_texts_that_are_not_ambiguous(typed, units, meanings):
    with pytest.raises(InputError, match="Do you mean") as refused:
        read(typed, units)
    assert [read(choice, units) for choice in refused.value.choices] == meanings


def test_three_decimals_are_ambiguous_where_fractions_are_fine():
    with pytest.raises(InputError, match=r"1\.25 or 1,250"):
        read_number("1.250", Units("kg"), whole=False)


@given(st.integers(-(10**15), 10**15), st.sampled_from([",", ".", " ", "'", ""]))
def test_any_grouping_reads_back(number, mark):
    assert read(f"{number:,}".replace(",", mark)) == number


@given(st.text() | st.text("0123456789 ,.'/+-½kmach%e"), st.sampled_from([PLAIN, METRES, SPEED, PERCENT]))
def test_any_text_gives_a_number_or_our_error(typed, units):
    try:
        assert isinstance(read(typed, units), Fraction)
    except InputError as error:
        assert error.message


def test_one_of_a_unit_is_echoed_in_the_singular():
    units = [DICE, Units.named("hexes", "hex"), Units.named("Phases", "phase"), Units.named("Hits"), METRES]
    assert [each.write(1) for each in units] == ["1 die", "1 hex", "1 Phase", "1 Hits", "1 m"]
    assert DICE.write(2) == "2 dice"
