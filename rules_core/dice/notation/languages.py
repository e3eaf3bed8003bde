"""This module says how each language writes dice and numbers. A tag such as `de-CH` goes by its first part."""

DICE_LETTERS = {
    "de": "w",
    **dict.fromkeys(("sv", "da", "no", "nb", "nn"), "t"),
    **dict.fromkeys(("pl", "cs", "sk", "hu", "hr", "sl"), "k"),
    **dict.fromkeys(("ru", "uk", "be", "bg"), "кд"),
}
"""These letters mean a die, besides d, which does everywhere."""

_DECIMAL_COMMA = (
    "af az be bg bs ca cs da de el eo es et eu fi fr gl hr hu hy id is it ka kk lb lt lv mk nb nl nn no pl pt ro ru sk "
    "sl sq sr sv tr uk uz vi"
)
_DECIMAL_POINT = ("de-ch", "de-li", "it-ch", "es-mx", "es-us", "es-419")


def dice_letters(lang: str) -> str:
    return "d" + DICE_LETTERS.get(lang.lower().partition("-")[0], "")


def decimal_mark(lang: str) -> str:
    return (
        "," if lang.lower().partition("-")[0] in _DECIMAL_COMMA.split() and lang.lower() not in _DECIMAL_POINT else "."
    )
