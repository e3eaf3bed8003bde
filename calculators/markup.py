"""This module writes an answer as HTML. The build and the browser both use it, so nothing moves when Python starts."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from calculators.declare import Outcome
from calculators.parts import Bars, Faces, Grid, Part, Prose, Remark, Sketch, Value
from rules_core.figures import figure
from rules_core.names import book_of
from rules_core.working import Standing, Step

# html.escape is not used, because importing it loads a table of 2,000 entities.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_WIDTH, _HEIGHT = 300, 110


def escape(text: object) -> str:
    return str(text).translate(_ESCAPES)


class Links(NamedTuple):
    """This holds the address and title of each rule's heading, and the way from the page to the site's root."""

    headings: Mapping[str, Sequence[str]]
    root: str
    dialect: str = ""
    """These are the names of the book's own ways of writing dice."""
    lang: str = ""

    def to(self, rule: str, text: str = "") -> str:
        """Write a link to a rule's heading, or nothing if the site has no such heading."""
        if rule not in self.headings:
            return ""
        url, title = self.headings[rule]
        return f'<a class="ts-ref" href="{escape(self.root + url)}">{escape(text or title)}</a>'


def fragments(outcome: Outcome, links: Links) -> dict[str, str]:
    """Write the pieces of an answer: its `headline`, its other `details`, its `working`, and what is `spoken`."""
    headline = [value for value in outcome.values if not value.minor]
    rest = [part for part in outcome.parts if not (isinstance(part, Value) and not part.minor)]
    spoken: list[Value | Prose] = [*headline, *(part for part in rest if isinstance(part, Prose))]
    return {
        "headline": _values(headline),
        "details": "".join([*house_rules(outcome.steps, links), *_details(rest, links)]),
        "working": _working(outcome.steps, links),
        "spoken": ", ".join(f"{each.label}: {each.text}".removeprefix(": ") for each in spoken),
    }


def badge(standing: Standing) -> str:
    if standing is Standing.PRINTED:
        return ""
    return f'<span class="ts-badge" data-standing="{standing.name.lower()}">{standing.value}</span> '


def house_rules(steps: Sequence[Step], links: Links) -> Iterator[str]:
    """Write a remark for each amended figure that the steps used, and for each house rule that they cannot allow for.

    An answer cannot allow for a house rule that is only words.
    """
    said = [f"{escape(change.note)}." for step in steps for change in step.amended]
    worded = (links.to(f"house:{rule}") for rule in dict.fromkeys(step.rule for step in steps))
    said += [f"This answer does not allow for: {link}" for link in worded if link]
    for words in dict.fromkeys(said):
        yield f'<p class="ts-remark">{badge(Standing.HOUSE)}{words}</p>'


def _values(values: Sequence[Value]) -> str:
    items = "".join(
        f'<div><dt>{escape(value.label)}</dt><dd><output name="{escape(value.name)}" aria-live="off" '
        f'data-value="{escape(json.dumps(value.json))}">{escape(value.text)}</output></dd></div>'
        for value in values
    )
    return items and f'<dl class="ts-values">{items}</dl>'


def _details(parts: Sequence[Part], links: Links) -> Iterator[str]:
    for _, grouped in groupby(parts, lambda part: isinstance(part, Value)):
        run = list(grouped)
        yield _values([part for part in run if isinstance(part, Value)])
        for part in run:
            match part:
                case Remark(text, standing, rule):
                    link = links.to(rule.id) if rule else ""
                    yield f'<p class="ts-remark">{badge(standing)}{escape(text)} {link}</p>'
                case Faces(label, faces):
                    dice = " ".join(f"<b>{face}</b>" if counts else f"<span>{face}</span>" for face, counts in faces)
                    yield f'<p class="ts-faces">{escape(label)} {dice}</p>'
                case Grid():
                    yield _grid(part)
                case Bars():
                    yield _bars(part)
                case Sketch():
                    yield _sketch(part)
                case Prose():
                    yield part.html(links)


def _grid(grid: Grid) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in grid.header)
    body = "".join(
        ('<tr aria-current="true">' if place == grid.marked else "<tr>")
        + "".join(f"<td>{escape(cell if isinstance(cell, str) else figure(cell))}</td>" for cell in row)
        + "</tr>"
        for place, row in enumerate(grid.rows)
    )
    return (
        f'<div class="ts-scroll" tabindex="0"><table class="ts-grid"><caption>{escape(grid.caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _bars(chart: Bars) -> str:
    width = _WIDTH / max(len(chart.bars), 1)
    tallest = max((height for _, height, _ in chart.bars), default=0) or 1
    room = 7 * max((len(label) for label, _, _ in chart.bars), default=0) + 8
    every = int(room // width) + 1
    shapes = []
    for place, (label, height, marked) in enumerate(chart.bars):
        tall = height / tallest * (_HEIGHT - 18)
        shapes.append(
            f'<rect class="{"ts-marked" if marked else ""}" x="{(place + 0.08) * width:.1f}" '
            f'y="{_HEIGHT - 16 - tall:.1f}" width="{width * 0.84:.1f}" height="{tall:.1f}"/>'
        )
        middle = (place + 0.5) * width
        if place % every == every // 2 and room / 2 - 8 <= middle <= _WIDTH - room / 2 + 8:
            shapes.append(f'<text x="{middle:.1f}" y="{_HEIGHT - 3}" text-anchor="middle">{escape(label)}</text>')
    return _svg(chart.description, shapes)


def _sketch(sketch: Sketch) -> str:
    def placed(x: float, y: float) -> tuple[float, float]:
        return round(4 + x * (_WIDTH - 8), 1), round(_HEIGHT - 18 - y * (_HEIGHT - 36), 1)

    shapes = [
        f'<polyline points="{" ".join("{},{}".format(*placed(*point)) for point in line)}"/>' for line in sketch.lines
    ]
    for (x, y), label in sketch.labels:
        left, top = placed(x, y)
        anchor = "start" if x < 0.15 else "end" if x > 0.85 else "middle"
        # A label on the ground goes under it; any other sits above its point.
        shapes.append(
            f'<text x="{left}" y="{top + (-6 if y else 14):.1f}" text-anchor="{anchor}">{escape(label)}</text>'
        )
    return _svg(sketch.description, shapes)


def _svg(description: str, shapes: Sequence[str]) -> str:
    return (
        f'<svg class="ts-figure" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(description)}">'
        f"{''.join(shapes)}</svg>"
    )


def _working(steps: Sequence[Step], links: Links) -> str:
    items = "".join(f"<li>{badge(step.standing)}{escape(step.text)} {links.to(step.rule)}</li>" for step in steps)
    leaning = next((step for step in steps if step.standing in (Standing.INFERRED, Standing.OURS)), None)
    gaps = leaning and links.to(f"{book_of(leaning.rule)}.gaps", "what the book leaves out")
    return (items and f"<ol>{items}</ol>") + (f"<p>Marked steps are not printed: see {gaps}.</p>" if gaps else "")
