"""These two steps are in sections.py and boxes.py."""

from site_build.pages.house_rules.boxes import show_beside
from site_build.pages.house_rules.sections import find_house_rules

__all__ = ["find_house_rules", "show_beside"]
