import sys

import pytest
from babel.numbers import get_decimal_symbol
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.dice.notation import Dialect, bounds
from rules_core.dice.notation.languages import DICE_LETTERS, decimal_mark
from rules_core.dice.notation.prose import find_dice


def rolls(text, *book):
    return [found.notation for found in find_dice(text, *book)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Roll D20, then d%.", ["D20", "d%"]),
        ("It lasts 1d10 × 25 days, or 1d4 − 1.", ["1d10 × 25", "1d4 − 1"]),
        ("Hits 7 (2d6+1) and (1d4+1) x 10 coins", ["2d6+1", "(1d4+1) x 10"]),
        ("10 + 1d6 or 2 × (d4 + d6), then 20-1d6", ["10 + 1d6", "2 × (d4 + d6)", "20-1d6"]),
        ("1,000d6, 4d6kh3; 6d8>=5 and 4dF", ["1,000d6", "4d6kh3", "6d8>=5", "4dF"]),
        ("4d6r1, 5d6dl1dh1, max(d6, d8)+1 or {d8, d6}kh1", ["4d6r1", "5d6dl1dh1", "max(d6, d8)+1", "{d8, d6}kh1"]),
        ("If 1d20 + 5 ≥ 15, or 3d6 <= 12", ["1d20 + 5 ≥ 15", "3d6 <= 12"]),
        ("step up (1d4 > 1d6)", ["1d4", "1d6"]),
        ("1d6 xp, d6+ damage, 1d6* fire", ["1d6", "d6", "1d6"]),
        ("Roll 1d6! Then roll 2d6! twice (or d8!).", ["1d6", "2d6!", "d8!"]),
        ("d6!", ["d6!"]),
        ("3 - 1d6 wolves", ["1d6"]),
        ("2d6—3 if wet", ["2d6"]),
        ("d6/d8 or d4–d12, then 2d6 – 1d4", ["d6", "d8", "d4", "d12", "2d6 – 1d4"]),
        ("1d6/10 feet, 1d4/day, 1d6/2 cold, 0/1d6, 1d4 / 1 unarmed", ["1d6", "1d4", "1d6/2", "1d6", "1d4"]),
        ("2 claws (1d3) + 1 bite (1d4) + CON test, or (1d6) + 2.", ["1d3", "1d4", "(1d6) + 2"]),
        ("A wall (3d8) - 10mins", ["3d8"]),
        ("2d6 +\n3 or 2d6 + -2", ["2d6 + 3", "2d6 + −2"]),
        ("2d6 × 1 000 coins, 1d4+1 100 gp gems, d6 x 2 500", ["2d6 × 1 000", "1d4+1", "d6 x 2 500"]),
        ("1d6 fire + 1d4 cold damage + 1d8, with +d4 HP", ["1d6", "1d4", "1d8", "d4"]),
        ("Spits acid - d4+2 targets. 2d6 - the goblin flees. Bite 1d6 + poison", ["d4+2", "2d6", "1d6"]),
        ("d20-based", ["d20"]),
        ("R2D2, 3D, 2d+1, add6, d20srd, d20.png, #d6, room D3, pdf, df, 2W6", []),
        ("see https://example.com/d20/2d6", []),
        ("2d6+1.5, 1.5d6, 2d6+3x, 2d0, 3d6+4d6q1, 2d20h, 2d6+1,5", []),
        ("1/2d6, ½d6, 1d6+½, 1d6 + 1/2, 1d6 ½, (1d4)d6, 1d8+1 per level, ½ × 2d6, 1d6 + (see p. 4)", []),
        pytest.param(f"{'1' * 5000}/{'2' * 5000}d6", [], id="long numbers"),
        ("1d8 plus 2, 1d6 times 10, 1d4 times a day, 1d6∗10", ["1d8 + 2", "1d6 × 10", "1d4", "1d6*10"]),
        ("10 - 1d6 rounds, 2–4d6 wolves, 3 d6, two d20s, ½ d6", []),
        ("4d6-L, 3d6!! or 1d6 ± 1, 3d6 gp × 10, 1d6 + ★, 1d6ー1", []),
        ("Fire - 2 + 1d6", []),
        ("Hit: 10 (2d6 + 3) plus 7 (2d6) fire, or 5 (1d6) + 2 (1d4)", ["2d6 + 3", "2d6", "1d6", "1d4"]),
        ("1d6 ft + 5, 10 ft + 1d6 ft, (1d6 fire) × 2, 1d6 gold + 2 gems", ["1d6 + 5", "10 + 1d6", "(1d6) × 2", "1d6"]),
        ("half of 1d6, ½ of 1d6, 1d6 damage x2, (1d6 or 1d8) + 2, (d6/d8) + 2, 1d6 + -STR, 1d4 rounds at +2.", []),
        ("d8 +(«bonus), (« » + 1d6) × 2", []),
        ("+1d6 and -1d4, −(1d4+1), wait--1d6", ["1d6", "−1d4", "−(1d4+1)", "1d6"]),
        ("1d6 multiplied by 10, 2d6 divided by 2, 1d6 más 2, 1d6加2点", ["1d6 × 10", "2d6 ÷ 2", "1d6 + 2", "1d6+2"]),
        ("Sword - 1d8 - 10 gp. Roll 1d6 - 1-3 left. At level 5 +1d6. 1d6 + 1st rank. 1d6 + 1 per 2 levels", []),
        ("la moitié de 2d6, 1D6の半分, double 2d6, 1d8 + 1 for each level", []),
        ("Dagger 1d4 - light, plus d'1d6 jours", ["1d4", "1d6"]),
        ("攻撃（３ｄ８）－10分持続", ["3d8"]),
    ],
)
def test_whole_expressions_only(text, found):
    assert rolls(text) == found


@pytest.mark.parametrize(
    ("text", "written", "notation"),
    [
        ("Deal 1d8 + Strength damage.", "1d8 + Strength", "1d8 + «Strength»"),
        ("Take 1d6 × your level in damage.", "1d6 × your level", "1d6 × «level»"),
        ("Heal (1d8 x Level) + 2.", "(1d8 x Level) + 2", "(1d8 x «Level») + 2"),
        ("Roll 2D6 − 7 + Trade.", "2D6 − 7 + Trade", "2D6 − 7 + «Trade»"),
        ("Roll Combat + Fighting − 2 + 3d6.", "Combat + Fighting − 2 + 3d6", "«Combat» + «Fighting» − 2 + 3d6"),
        ("Roll Combat + Fighting - 2 + 3d6.", "Combat + Fighting - 2 + 3d6", "«Combat» + «Fighting» - 2 + 3d6"),
        ("against their Wits +\nLuck + d6", "their Wits +\nLuck + d6", "«their Wits» + «their Luck» + d6"),
        ("Might + the bare Power skill + 3d6", ..., "«Might» + «bare Power skill» + 3d6"),
        ("1d10 + your Dexterity modifier + your monk level", ..., "1d10 + «Dexterity modifier» + «monk level»"),
        ("1d4 + your Might to each of two levels", "1d4 + your Might", "1d4 + «Might»"),
        ("1d8 plus your Wits bonus", ..., "1d8 + «Wits bonus»"),
        ("2D6 + Gun Combat (slug) + DEX", ..., "2D6 + «Gun Combat (slug)» + «DEX»"),
        ("level/2 + 1d6", ..., "«level»/2 + 1d6"),
        ("(Might + Wits) + d6", ..., "(«Might» + «Wits») + d6"),
        ("1d8 slashing damage + your Might", ..., "1d8 + «Might»"),
        ("Roll Ranged Combat + d6", "Ranged Combat + d6", "«Ranged Combat» + d6"),
        ("Test Might + d6", "Might + d6", "«Might» + d6"),
        ("1d6 + votre niveau", ..., "1d6 + «votre niveau»"),
        ("1d6 + level of exhaustion", ..., "1d6 + «level of exhaustion»"),
        ("2D6+敵の筋力を足す", "2D6+敵の筋力", "2D6+«敵の筋力»"),
        ("STR+1d6-DEX", ..., "«STR»+1d6-«DEX»"),
        ("2d6 - Armour", ..., "2d6 - «Armour»"),
        ("(Might + Wits)/2 + d6", ..., "(«Might» + «Wits»)/2 + d6"),
        ("10 + level + 1d6", ..., "10 + «level» + 1d6"),
        ("It deals (level)d6 fire", "(level)d6", "«level»d6"),
        ("2D6+【筋力】で判定", "2D6+【筋力】", "2D6+«筋力»"),
        ("〈回避〉+2D6", ..., "«回避»+2D6"),
        ("1d8 + bonus de Force", ..., "1d8 + «bonus de Force»"),
        ("1d8 + modificateur d’Intelligence", ..., "1d8 + «modificateur d’Intelligence»"),
        ("1d8 + модификатор Силы", ..., "1d8 + «модификатор Силы»"),
        ("ダメージは２Ｄ６＋筋力である", "２Ｄ６＋筋力", "2D6+«筋力»"),
    ],
)
def test_a_word_stands_for_a_number(text, written, notation):
    ((start, end, expression, found, _),) = find_dice(text)
    assert (text[start:end], found, expression) == (text if written is ... else written, notation, None)


@pytest.mark.parametrize(
    ("text", "ends", "unit"),
    [
        ("–1d4", (-4, -1), ""),
        ("take -1d6 to hit", (-6, -1), ""),
        ("+1d4", (1, 4), ""),
        ("d6 x 10p", (10, 60), "p"),
        ("d6p", (1, 6), "p"),
        ("3d6gp", (3, 18), "gp"),
        ("1d4+1% more", (2, 5), "%"),
        ("2D6×10% of it", (20, 120), "%"),
        ("1D6xCr10", (10, 60), "Cr"),
        ("Cr1D6×1000", (1000, 6000), "Cr"),
        ("1d6+2hp", (3, 8), "hp"),
        ("落ちた者は2d6+3点のダメージ", (5, 15), ""),
        ("受到2d6+3点伤害", (5, 15), ""),
        ("2d6+3의 피해", (5, 15), ""),
        ("全角：２Ｄ６＋３", (5, 15), ""),
        ("有利となる－１ｄ４手番", (1, 4), ""),
    ],
)
def test_signs_and_units_belong_to_the_roll(text, ends, unit):
    (found,) = find_dice(text)
    assert (bounds(found.expression), found.unit) == (ends, unit)


@pytest.mark.parametrize(
    ("lang", "text", "highest"),
    [
        ("de", "2W6+1, ein W20, 1d6 und 1W6 × 1.000", [13, 20, 6, 6000]),
        ("de-CH", "1w6 × 1’000", [6000]),
        ("ru", "2к6 и к20", [12, 20]),
        ("pl", "2k6, 4k6k3", [12, 18]),
        ("sv", "2T6, 2W6", [12]),
        ("de", "1W6 × 1,500", []),
    ],
)
def test_a_language_has_its_own_letter_and_numbers(lang, text, highest):
    assert [bounds(found.expression)[1] for found in find_dice(text, Dialect.COMMON, lang)] == highest


@pytest.mark.parametrize("lang", [*DICE_LETTERS, "en", "fr", "ja", "zh", "pt-BR", "es-MX", "de-CH", "fi", "tr"])
def test_decimal_marks_agree_with_unicode(lang):
    assert decimal_mark(lang) == get_decimal_symbol(lang.replace("-", "_"))


def test_dice_with_no_sides_are_the_books_own():
    found = find_dice("Roll 3d and take the best. Help gives +1d. A club does 2d+1, or 3D+2, or d4.", Dialect.D6)
    assert [bounds(each.expression)[1] for each in found] == [18, 6, 13, 20, 4]


def calls_to_read(text):
    calls = []
    sys.setprofile(lambda *_: calls.append(1))
    try:
        rolls(text)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "piece", ["roll 1d6 now ", "1d6 + ", "1d6-", "(", "(1d6 + ", "(1d6) + ", "a + ", "1 > ", "Wits + 1d6, ", "筋"]
)
def test_the_work_grows_with_the_text(piece):
    rolls(piece * 100 + " 1d6")  # fills the caches
    assert calls_to_read(piece * 600 + " 1d6") < 2.3 * calls_to_read(piece * 300 + " 1d6")


PIECES = [
    *"+-−×x/()«»[].,!½≥点%X\n",
    *[" "] * 12,
    "1d6",
    "d8",
    "2",
    "10",
    "STR",
    "your",
    "level",
    "their",
    "plus",
    "gp",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_finds_in_any_sentence_are_apart_and_each_keeps_its_dice(text):
    end = 0
    for found in find_dice(text):
        assert end <= found.start < (end := found.end) <= len(text)
        assert found.notation.count("d6") == text[found.start : end].count("d6")
