"""This module lists the words that bear on how a table is rolled.

No word picks dice: it only shows that a table is rolled, or makes it ask.
A star stands for any ending, and `_` for a space. Chinese, Japanese and Korean words are found within others.
"""

import re


def _any_of(spaced: str, unspaced: str = "") -> re.Pattern[str]:
    words = "|".join(spaced.split()).replace("*", r"\w*").replace("_", " ")
    return re.compile("|".join([rf"\b(?:{words})\b", *unspaced.split()]), re.IGNORECASE)


ROLL = _any_of(
    "roll* dice die(?!_\\w) percentile w[iuü]rf* jet lance[rz] dés? tirad? tir[ao] dados? rzu[tć] slag slå брос*",
    "^%$ 出目 ダイス 振 骰 掷 주사위",
)
RESULT = _any_of("results? total modifiers ergebnis* résultats? resultados?", "結果")
FILLER = _any_of("range number no nr first second 1st 2nd tens ones units the of on an?")
RANK = _any_of(
    "levels? lvl ranks? tiers? ratings? stages? HD CR days? rounds? stufen? niveaux? nivel poziom nivå уровень",
    "レベル 等级",
)
ADD = _any_of(
    "add adds adding plus minus subtract* modifi* bonus addier* abzieh* ajout* soustra* s[uú]ma* resta aggiung* dodaj "
    "lägg_till прибав* добав*",
    r"\+\s*[^\W\d]{2} 加算 加え 修正 加上 더하",
)
KEEP = _any_of(
    "(?:lower|higher)(?!_level) lowest worse worst highest better best advantage disadvantage niedrig* höher* höchst* "
    "meilleur* pire mayor menor gorsz* lepsz* sämst* bäst* худш* лучш* помех* преимуществ*",
    "高い 低い 较高 较低",
)
TWICE = _any_of("twice zweimal deux_fois dos_veces dwa_razy två_gånger дважды")
CHANGE = re.compile(rf"{ADD.pattern}|{KEEP.pattern}|{TWICE.pattern}|re-?roll\w* \d|separately", re.IGNORECASE)
NEVER = _any_of("not never don['’]t(?!_forget) nicht pas")
OR = _any_of("or oder ou")
AND = _any_of("and then und et", "[,;:、]")
TABLE = _any_of("tables? tabellen? tablas? tabela", "表")
EACH_COLUMN = _any_of("(?:each|every|per|jede*|pro|chaque|cada|ogni)_(?:\\w+_)?(?:column|spalte|colonn|colun)*")


def sentences_in(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+|[。\n]", text)


def says_each_column(text: str, *, in_doubt: bool) -> bool:
    """Say whether the text orders a roll for each column. Where the reader is asked anyway, “roll twice” will do."""
    orders = (each for each in sentences_in(text) if ROLL.search(each) or re.search(r"\w\d", each))
    return any(
        EACH_COLUMN.search(each) or (in_doubt and TWICE.search(each) and not KEEP.search(each))
        for each in orders
        if "across" not in each
    )
