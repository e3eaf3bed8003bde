"""This module holds the marks that make something secret, and those that stand in the text where something was cut."""

import re

_CLASS = r"""(?<![^\s{:,])(?:(?:[.#][\w-]+)*?\.secrets?|class=["']?(?:[\w-]+ )*secrets?)(?![\w-])"""
SECRET_CLASS = re.compile(_CLASS, re.IGNORECASE)
SECRET_MARK = re.compile(
    rf"\{{(?:[^{{}}\n]{{0,300}}?{_CLASS}(?:[^{{}}\n]{{0,300}}\}})?|:? *secret *\}})", re.IGNORECASE
)
"""This matches `{.secret}`, with any other attributes beside it, and the slips that people make in typing it."""

MARKED = "ts-secret"
"""The GM's edition gives this class to whatever the players' edition leaves out."""
MARKED_WORDS = f"<span class={MARKED}>"
"""This opens secret words for the GM. It has no quotation marks, since it may be in a stat block's quoted text."""

GAP = "\N{CANCEL}"
"""This stands for words that were cut, so that a cell or an item which they filled can be told from a blank one.

It is a control character that no page has a use for, and is one column wide in a table.
"""
SEPARATOR = "<!---->"
"""This stands for a block that was cut, so that the blocks on each side of it do not join."""
