"""This package makes buttons of a page's dice, and gives each roll table its Roll bar, its odds and its chains."""

from site_build.pages.rolls.marking import mark_rolls

__all__ = ["mark_rolls"]
