"""A roll table in each of the ways that books lay one out, and what it must roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

from tests.roll_tables import grid

# Each has its dice, and how their faces make a total.
DICE = {
    "d6": ((6,), sum),
    "d12": ((12,), sum),
    "2d6": ((6, 6), sum),
    "2d6kl1": ((6, 6), min),
    "2d8kh1": ((8, 8), max),
    "d4+d6": ((4, 6), sum),
}
LAYOUTS = ("down", "header in a row", "halves", "bare halves", "bare thirds", "across", "merged", "spreadsheet")
WORDS = ("Ash", "Elm", "Fir", "Oak", "Yew", "Box")


class AnyTable(NamedTuple):
    dice: str
    rows: list[tuple[int, int]]
    """Each row's lowest and highest total."""
    layout: str
    told_by: str
    """The `label`, the `heading` or an `attribute` names the dice."""

    @property
    def chances(self):
        """By counting every way that the dice can fall."""
        sides, total = DICE[self.dice]
        totals = Counter(map(total, product(*(range(1, each + 1) for each in sides))))
        return {
            word: Fraction(sum(totals[each] for each in range(low, high + 1)), totals.total())
            for word, (low, high) in zip(WORDS, self.rows, strict=False)
        }

    @property
    def heading(self):
        return f"## Trees ({self.dice}) {{#trees}}" if self.told_by == "heading" else "## Trees"

    @property
    def attribute(self):
        return f'{{dice="{self.dice}"}}' if self.told_by == "attribute" else ""

    @property
    def written(self):
        label = {"label": self.dice, "heading": "", "attribute": "d6"}[self.told_by]
        keys = [f"{low}–{high}" if low < high else str(low) for low, high in self.rows]
        rows = list(zip(keys, WORDS, strict=False))
        match self.layout:
            case "down":
                return grid([label, "Tree"], rows)
            case "header in a row":
                return grid(["", ""], [(label and f"**{label}**", "**Tree**"), *rows])
            case "halves":
                return grid([label, "Tree"] * 2, _side_by_side(rows, 2))
            case "bare halves" | "bare thirds":
                parts = 2 if self.layout == "bare halves" else 3
                return grid([label, "", *[""] * (2 * parts - 2)], _side_by_side(rows, parts))
            case "across":
                return grid([label, *keys] if label else keys, [["Tree", *WORDS[: len(keys)]][0 if label else 1 :]])
            case "merged":
                body = "".join(f"<tr><td>{key}<td colspan=2>{word}" for key, word in rows)
                return f"<table><tr><th colspan=3>A wood<tr><th>{label}<th>Tree<th>Note{body}</table>\n\n"
        return "".join(f"{key},{word}\n" for key, word in [(label or "Roll", "Tree"), *rows])


def _side_by_side(rows, parts):
    height = -(-len(rows) // parts)
    rows = [*rows, *[("", "")] * (height * parts - len(rows))]
    return [[cell for row in rows[top::height] for cell in row] for top in range(height)]


@st.composite
def any_tables(draw):
    dice, layout = draw(st.sampled_from(list(DICE))), draw(st.sampled_from(LAYOUTS))
    sides, total = DICE[dice]
    low, high = total([1] * len(sides)), total(sides)
    fewest = 4 if layout == "bare thirds" else 2
    starts = [low, *sorted(draw(st.sets(st.integers(low + 1, high), min_size=fewest, max_size=5)))]
    rows = [(start, following - 1) for start, following in zip(starts, [*starts[1:], high + 1], strict=True)]
    ways = ["label", "heading"] if layout == "merged" else ["label", "heading", "attribute"]
    return AnyTable(dice, rows, layout, draw(st.sampled_from(ways)))
