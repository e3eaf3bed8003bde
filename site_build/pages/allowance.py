"""This module limits how much embeds may add to a site.

A few pages that each embed the next many times would otherwise fill the memory.
"""

from functools import cached_property

from site_build.model import Site
from site_build.pages.tokens import size_of

LEAST = 100_000
TIMES_THE_BOOKS = 3
REFUSAL = f"embeds may add only {TIMES_THE_BOOKS} times as much as the books hold"


class Allowance:
    """An allowance lets embeds add LEAST, and a multiple of the books' own size, as `size_of` measures it."""

    def __init__(self, site: Site) -> None:
        self._tokens = [page.tokens for page in site.pages.values()]
        self._spent = 0

    def spend(self, size: int) -> bool:
        """Take this size from the allowance, and return whether there was room. After one refusal there is none."""
        self._spent += size
        return self._spent <= LEAST or self._spent <= LEAST + self._more

    @cached_property
    def _more(self) -> int:
        return TIMES_THE_BOOKS * sum(map(size_of, self._tokens))
