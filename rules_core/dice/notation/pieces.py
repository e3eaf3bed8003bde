"""This module cuts text into dice, numbers, signs, brackets and words.

Whatever clings to dice or a number stays with it, so that the grammar refuses `1.5d6` and `4d6-L` whole.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.languages import decimal_mark, dice_letters

TIMES = "*×✕xXх"
_SPELLED = {
    word.replace("_", " "): sign
    for sign, words in {
        "+": "plus más più плюс",
        "−": "minus moins menos минус",
        "×": "times multiplied_by mal fois razy gånger",
        "÷": "divided_by geteilt_durch divisé_par",
    }.items()
    for word in words.split()
} | {"加": "+", "乘以": "×"}

_KINDS = ("sign", "name", "open", "close", "word", "other")
_SENTENCE = re.compile(r"(?:[^.;:]++|.(?=\S))++")
_NARROW = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)} | dict(zip("\u3000∗⨯➕➖«»", " *×+−“”", strict=True))
)
# These scripts have no spaces, so their letters touch dice. Of them, hiragana join words and name nothing.
_UNSPACED = "\u0e00-\u0e7f\u1100-\u11ff\u3005-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f"
_IDEOGRAPH = "[\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af]"
_NAME = rf"[\[【〈《][^\W\d][\w ]{{0,30}}[\]】〉》]|(?:その)?(?:{_IDEOGRAPH}{{1,8}}の)?{_IDEOGRAPH}{{1,8}}"
_IN_WORD = rf"[^\W{_UNSPACED}]"
_LETTER = rf"[^\W\d_¼-¾⅐-⅞²³¹⁰-⁹{_UNSPACED}]"
# Before a sign, a word takes its speciality with it: “Gun Combat (slug) + DEX”.
_WORD = rf"{_LETTER}++(?:['’]{_LETTER}*+|-[a-z]{{2,}}+)?+(?!(?<![’']){_IN_WORD}|%)(?: \({_LETTER}++\)(?= ?\+))?"
_X = r"(?:(?<=\s)[xXх](?=\s)|[xXх](?= ?(?:[\d($£€¥]|[dD]\d))|[xх](?= ?[A-Z])(?!P\b))"
# “Roll 1d6! Then…” is an exclamation; “roll 1d6! twice” and “(1d6!)” explode.
_EXPLODES = r"!(?=[-−kd<>=≥≤),.;:+*×/]| *[+*×−]|\s+[a-z])"
_MODIFIERS = r"(?:r[or]?(?:[<>]=?|=)?[0-9]+|[kd][hl](?![a-z])[0-9]*|[kd][0-9]+)*"
# In “2d20h” the h is some notation that is not ours, but in “d6p” the p is a coin.
_NOTATION = r"(?i:[a-fh-ln-oq-rt-z]|[kd][hl]|r[or]|c[sf]|adv|dis)\b"
_CLINGS = rf"(?!{_X})(?:\.?{_IN_WORD})++|\)[dD][0-9]+|[%^]|!!|ー[0-9]|-[LH]\b|の半分| ?[¼-¾⅐-⅞]"
# These are a decimal, and “+ 1 per level”, which may or may not be about the dice too.
_CLINGS_TO_NUMBER = (
    rf",[0-9]++(?!{_LETTER}[0-9])|(?:/| (?:per|for each|pro|par|por) )(?:\w+ )?(?:levels?|rank|HD|Stufe|niveau|nivel)\b"
)


class Piece(NamedTuple):
    """A piece has the `gap` of space before it. A `name` is a word that stands alone, as one in brackets does."""

    kind: str
    start: int = 0
    end: int = 0
    text: str = ""
    gap: str = ""
    unit: str = ""
    is_spelled: bool = False


def cut(text: str, dialect: Dialect, lang: str) -> Iterator[list[Piece]]:
    """Yield the pieces of each sentence that may have dice, between two pieces of the kind `end`."""
    any_die, piece = _patterns(lang, has_own_die=bool(dialect.own_dice), x_explodes=Dialect.X_EXPLODES in dialect)
    text = text if text.isascii() else text.translate(_NARROW)
    for start, end in (sentence.span() for sentence in _SENTENCE.finditer(text)):
        if any_die.search(text, start, end):
            pieces = [Piece("end", start, start)]
            for found in piece.finditer(text, start, end):
                pieces.append(_piece(found, text[pieces[-1].end : found.start()]))
            yield [*pieces, Piece("end")]


def group_pattern(lang: str) -> str:
    """Return a pattern for one group of like dice, such as `4d6kh3`, where no sentence leaves its end in doubt."""
    return rf"\d*(?i:[{dice_letters(lang)}])(?:\d+|%|F)(?:!(?!=))?{_MODIFIERS}"


def _piece(found: re.Match[str], gap: str) -> Piece:
    kind = found.lastgroup if found.lastgroup in _KINDS else "dice" if found["dice"] else "number"
    written, unit = f"{found[0]}?" if found["clings"] else found[kind], found["coin"] or found["unit"] or ""
    if kind == "dice":
        written, unit = re.sub(r"^([XN]|[(\[].+[)\]])", r"«\1»", written), "" if unit == "s" else unit
    is_spelled = kind == "sign" and written in _SPELLED
    return Piece(kind, *found.span(), _SPELLED[written] if is_spelled else written, gap, unit, is_spelled)


@cache
def _patterns(lang: str, *, has_own_die: bool, x_explodes: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return a quick pattern for anything that may be dice, and the pattern for one piece."""
    letter, mark = f"(?i:[{dice_letters(lang)}])", "[.]" if decimal_mark(lang) == "," else ","
    # A space groups digits only where it cannot part two numbers, as it does in “1d4+1 100 gp gems”.
    number = rf"(?:[1-9][0-9]{{0,2}}(?:(?:{mark}|[\xa0\u2009\u202f’']| (?=0))[0-9]{{3}})+(?![0-9])|[0-9]++)"
    factor = rf"(?:(?<=[{TIMES}])|(?<=[{TIMES}] ))[1-9][0-9]{{0,2}}(?: [0-9]{{3}})+(?!\w)"
    bare = rf"|{number}{letter}(?!{_LETTER})" if has_own_die else ""
    count = rf"{number}|[XN]|\({_LETTER}[\w ]{{0,30}}\)|\[{_LETTER}[\w ]{{0,30}}\]"
    # With no count, “df” is no die, and “d20srd” is a name.
    die = rf"(?:(?:{count}){letter}(?:{number}|%|[fF](?!{_LETTER}))|{letter}(?:{number}(?![a-z]{{3}}\b)|%|F\b){bare})"
    listed = rf"(?=[mM{{].{{0,80}}?{letter}[0-9])(?:(?i:max|min)\([^()]{{3,80}}\)|\{{[^{{}}]{{3,80}}\}}[kd][hl]?[0-9]*)"
    explodes = f"{_EXPLODES}|x" if x_explodes else _EXPLODES
    # Dice that stand alone, or alone after a label's colon, are no exclamation.
    alone = r"(?P<alone>(?:^|(?<=: ))(?=\S+!\s*$))?"
    dice = rf"{alone}{die}(?:{explodes}|(?(alone)!|(?!)))?{_MODIFIERS}|{listed}"
    operand = (
        rf"(?<![#@$&\\])(?<!{_IN_WORD}\.)(?<!\d['’])"
        rf"(?:(?P<coin>[A-Z]?Cr|[$£€¥]) ?)?(?:(?P<dice>{dice})|(?P<number>{factor}|{number}|[¼-¾⅐-⅞]))"
        rf"(?P<unit>%|(?!{_X}|(?(dice){_NOTATION}|(?:[dDx]|st|nd|rd|th)\b)){_LETTER}++(?![0-9]))?"
        rf"(?P<clings>{_CLINGS}|(?(dice)(?!)|(?:{_CLINGS_TO_NUMBER})))?"
    )
    rest = (
        rf"(?P<sign>[<>]=?|(?!--)[-‐‑‒–−+*×✕·/÷±≥≤]|(?<![^\W\d]){_X}|(?<![^\s\d])(?:{'|'.join(_SPELLED)})(?![^\s\d]))"
        rf"|(?P<name>{_NAME})|(?P<open>\()|(?P<close>\))"
        rf"|(?P<word>{_WORD})|(?P<other>://\S+|--+|{_IN_WORD}+|\S)"
    )
    return re.compile(rf"{letter}[0-9%fF]{bare}"), re.compile(f"{operand}|{rest}")
