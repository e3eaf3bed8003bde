"""This module parses the code of Obsidian's Dice Roller, such as `dice: 1d6` and `dice: [[Loot^gems]]`.

Some of its notation means something else in ours: its `d6!` explodes only once, and its `2d4r3` rolls a 1 again up to
three times. So only what is known to mean the same is rolled. The rest is shown as code, and reported.
"""

import re
from urllib.parse import quote

from markdown_it.rules_inline import StateInline

from rules_core.dice.notation.prose import find_dice
from site_build.pages.syntax.faults import complain

MOST_ROLLS = 10
"""A roller can ask for this many rolls on a table."""

_ROLLER = re.compile(r"`dice(?:[+-]|-mod)?: *([^`]{1,1000})`")
_TABLE = re.compile(r"(?:(\d{1,9})[dD]?)? *\[\[([^\[\]|]{1,500}?)(?:\\?\|[^\[\]]*)?\]\]")
_OPTION = re.compile(r"\\?\|(?![^\[]*\]\])")
_DISPLAY = re.compile(r"nodice|(?:no)?(?:form|render|paren)|avg|none|signed|text\(.*\)")
"""These options change only how Obsidian shows a result."""
_RESPELLINGS = (
    (re.compile(r"(?<=\d)k(?![hl])"), "kh"),
    (re.compile(r"(?<=\d)!!?i\b"), "!"),
    (re.compile(r"(?<=\d)ri\b"), "r1"),
    (re.compile(r"(?<=[dD])(666?)%"), r"\1"),
)
_DICE = r"\d*[dD](?:666?%|(?!666?(?!\d))\d++|%|F)(?:k[hl]?\d*|d[lh]\d*|!!?i|ri)?"
_TERM = rf"[( ]*+(?>{_DICE}|\d+|(?![dD]\d)[^\W\d]\w*+)[) ]*+"
_SUM = re.compile(rf"-?{_TERM}(?:[-+*/;]{_TERM})*")
_COUNT = re.compile(r"\d*[dD](\d{1,9})[<>]=?(\d{1,9})")


def roller(state: StateInline, silent: bool) -> bool:
    """Read a roller. Its dice are left for the build to find, and its `[[table]]` becomes a link that rolls."""
    if not (found := _ROLLER.match(state.src, state.pos, state.posMax)):
        return False
    formula, *options = (part.strip() for part in _OPTION.split(found[1]))
    options = [option for option in options if not _DISPLAY.fullmatch(option)]
    if not silent:
        if (table := _TABLE.fullmatch(formula)) and 1 <= int(table[1] or 1) <= MOST_ROLLS:
            _push_links(state, table[2], int(table[1] or 1), "|".join(options))
        elif not options and (dice := _in_our_notation(formula)):
            _push_dice(state, dice)
        else:
            state.push("code_inline", "code", 0).content = found[0].strip("`")
            _report(state, f"{found[0]} is a form of Dice Roller that is not supported, so it is shown as typed")
    state.pos = found.end()
    return True


def _in_our_notation(formula: str) -> str:
    """Return a formula as we write it, or "" if we might not roll it as the plugin does."""
    # The plugin compares each die, where a target above the faces makes ours a check on the total.
    count = _COUNT.fullmatch(formula)
    if not (_SUM.fullmatch(formula) or (count and int(count[2]) <= int(count[1]))):
        return ""
    for pattern, spelling in _RESPELLINGS:
        formula = pattern.sub(spelling, formula)
    return formula if all(map(_is_one_roll, formula.split(";"))) else ""


def _is_one_roll(text: str) -> bool:
    return [(each.start, each.end) for each in find_dice(text.strip())] == [(0, len(text.strip()))]


def _push_dice(state: StateInline, dice: str) -> None:
    """Add dice as text. In a sentence a name may run on and a `!` may be punctuation, so those are kept as code."""
    if re.search(r"!|[^\W\d]{3}|[^\W\d]$", dice):
        code = state.push("code_inline", "code", 0)
        code.content, code.meta = dice, {"dice": dice}
    else:
        state.pending += dice


def _push_links(state: StateInline, address: str, count: int, column: str) -> None:
    """Add a link for each roll on a table. With no block's id, the plugin picks part of a note, and we only link it."""
    page, is_block, block = address.partition("^")
    if not is_block:
        _report(state, f"Dice Roller's random part of a note is not supported, so [[{address}]] is only a link")
        count = 1
    target = f"{page.removesuffix('#')}#^{block}" if is_block else address
    for place in range(count):
        if place:
            state.pending += ", "
        link = state.push("link_open", "a", 1)
        link.attrs["href"], link.meta = quote(target), {"wiki": (target,)}
        if is_block:
            link.meta |= {"rolls": True, "column": column}
        state.push("text", "", 0).content = (column or block) if is_block else address.rpartition("#")[2]
        state.push("link_close", "a", -1)


def _report(state: StateInline, message: str) -> None:
    complain(state.env, state.env.get("line", 1) + state.src.count("\n", 0, state.pos), "left-out", message)
