"""This package finds a book's creatures and their figures, so that each can join a fight."""

from site_build.pages.creatures.bestiaries import find_creatures

__all__ = ["find_creatures"]
