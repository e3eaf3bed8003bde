"""This module finds tables in plain text. Each way of typing one has a function, which reads all the rows it can."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from site_build.converting.document import DIE, KEY, MARKER, Block, Run, ends_sentence

RULE = re.compile(r"\s*[-=_*~+|:][-=_*~+|: ]{2,}")
_GAP = re.compile(r" ?\t\s*| ?\.{3,} *| ?(?:\. ){3,} *| \| |(?<![.?!:] )(?<=\S )\s+|(?<=\S  )\s+")
_KEYED = re.compile(rf"\s*({KEY.pattern})(?::| [-–=]|(?<=\d)\.?)\s+(\S.*)")
_FIGURE = re.compile(r"[-−–+$£€x×]?\d[\d,./–-]* ?[a-z%]{0,4}\.?|[+-]?\d*d\d+(?: ?[-+] ?\d+)?|[-–—]", re.IGNORECASE)
_LONGEST_CELL = 60
_MOST_COLUMNS = 12
_ENOUGH_LINES = 20
"""This many lines tell prose from a table. Stopping there saves reading on to the end from each line of prose."""


class Line(NamedTuple):
    number: int
    text: str


class _Found(NamedTuple):
    rows: list[list[str]]
    end: int
    doubt: str = ""


def tables_in(lines: list[Line]) -> Iterator[Block | list[Line]]:
    """Yield the tables and drawings as blocks, and the lines between them as lists."""
    texts = [line.text for line in lines]
    between: list[Line] = []
    place = 0
    while place < len(lines):
        if texts[place] and (end := _drawing_end(texts, place)):
            yield from (between, Block("verbatim", f"line {lines[place].number}", [Run("\n".join(texts[place:end]))]))
            between, place = [], end
            continue
        ways = (_barred, _aligned, _dashed, _keyed, _flattened) if texts[place] else ()
        if not (found := next((each for way in ways if (each := way(texts, place))), None)):
            between.append(lines[place])
            place += 1
            continue
        rows, start = found.rows, lines[place]
        width = max(map(len, rows))
        # The line above may be a head whose words are only a space apart.
        head = re.split(r" +(?=[A-Z])", between[-1].text.strip()) if between else []
        if len(head) == width > 2 and not ends_sentence(head[-1]) and max(map(len, head)) < 25:
            rows, start = [head, *rows], between.pop()
            has_head = True
        else:
            has_head = not any(map(_is_figure, rows[0])) or (not _is_figure(rows[0][0]) and _is_figure(rows[1][0]))
            has_head |= bool(DIE.fullmatch(rows[0][0]) and KEY.fullmatch(rows[1][0]))
        doubts = [found.doubt] if found.doubt else []
        if len(set(map(len, rows))) > 1:
            doubts.append("The table's rows differ in their number of cells. Check that each is in its column")
        yield between
        cells = [[[Run(cell)] for cell in row] for row in rows]
        yield Block("table", f"line {start.number}", rows=cells, has_head=has_head, doubts=doubts)
        between, place = [], found.end
    yield between


def _is_figure(cell: str) -> bool:
    return bool(KEY.fullmatch(cell) or _FIGURE.fullmatch(cell) or re.match(r"[-+]\d", cell))


def _run_on(row: list[str], below: list[str]) -> list[str]:
    return [f"{above} {cell}".strip() for above, cell in zip(row, below, strict=True)]


def _drawing_end(lines: list[str], start: int) -> int:
    """Return where a map or a logo ends, or 0. One is lines between blank ones, with more strokes than letters."""
    if start and lines[start - 1]:
        return 0
    end = next((place for place in range(start, len(lines)) if not lines[place]), len(lines))
    drawn = [line for line in lines[start:end] if len(set(line) - {" "}) > 1 and not RULE.fullmatch(line)]
    strokes = sum(line.count(stroke) for line in drawn for stroke in "/\\_#~^")
    return end if len(drawn) > 2 and strokes > sum(map(str.isalnum, "".join(drawn))) else 0


def _barred(lines: list[str], start: int) -> _Found | None:
    """Read cells that end in bars: a row to a line, or a cell to a line with a bar alone between rows."""
    end = start
    rows: list[list[str]] = []
    if lines[start].strip() == "|":
        # A long cell is wrapped over a few lines.
        while count := next((n for n, line in enumerate(lines[end : end + 4], 1) if line.endswith("|")), 0):
            cell = " ".join(line.strip() for line in lines[end : end + count])
            if cell == "|":
                rows.append([])
            elif rows[-1] or len(rows) < 2 or count == 1 or lines[end + count : end + count + 1] != ["|"]:
                rows[-1].append(cell[:-1].strip())
            else:
                break
            end += count
    while end < len(lines) and (lines[end].endswith("|") or (end > start and RULE.fullmatch(lines[end]))):
        if not RULE.fullmatch(lines[end]):
            cells = [cell.strip() for cell in lines[end].strip().removeprefix("|")[:-1].split("|")]
            if not rows and len(cells) < 2:
                return None
            is_below = bool(rows) and len(rows[-1]) == len(cells) and not RULE.fullmatch(lines[end - 1])
            is_wrapped = is_below and not cells[0] and not any(map(_is_figure, cells))
            rows.append(_run_on(rows.pop(), cells) if is_wrapped else cells)
        end += 1
    rows = [row for row in rows if row]
    return _Found(rows, end) if len(rows) > 1 and len(rows[0]) > 1 else None


def _aligned(lines: list[str], start: int) -> _Found | None:
    """Read cells that are parted by tabs, dots or runs of spaces."""
    if len(_cells(lines[start])) < 2 or MARKER.match(lines[start].lstrip()):
        return None
    own, end = [lines[start]], start + 1
    while end < len(lines) and (line := lines[end]):
        is_split = len(_cells(line)) > 1
        is_wrapped = _indent(line) > _indent(own[0]) + 2
        # A first cell may be so long that it leaves only one space.
        is_crowded = len(line) < _LONGEST_CELL and _is_figure(line.split()[-1]) and len(own) > 1
        if not (is_split or is_wrapped or is_crowded or RULE.fullmatch(line)):
            break
        if not RULE.fullmatch(line):
            own.append(line)
        end += 1
        if len(own) == _ENOUGH_LINES and not _has_wide_gaps(own) and not _by_position(own):
            return None
    if len(own) < 2 or (len(own) == 2 and len(_cells(own[0])) != len(_cells(own[1]))):
        return None
    if len({line.strip(" ").count("\t") for line in own}) == 1 and "\t" in own[0].strip() and "\t\t" not in own[0]:
        return _Found([[cell.strip() for cell in line.split("\t")] for line in own], end)
    if rows := _by_position(own) if len(own) > 2 else []:
        return _Found(_with_keys(rows), end)
    if not _has_wide_gaps(own):
        return None
    width = Counter(len(_cells(line)) for line in own).most_common(1)[0][0]
    rows = []
    for line in own:
        cells = _cells(line)
        if rows and len(cells) == 1 and _indent(line) > _indent(own[0]) + 2:
            rows[-1][-1] += f" {cells[0]}"
            continue
        first, _, last = cells[0].rpartition(" ")
        rows.append([first, last, *cells[1:]] if len(cells) < width and first and _is_figure(last) else cells)
    return _Found(_with_keys(rows), end) if len(rows) > 1 and width > 1 else None


def _has_wide_gaps(lines: list[str]) -> bool:
    """Justified prose has runs of spaces too, but they are short and anywhere."""
    return 2 * sum(bool(re.search(r"\S(?:\t|   |\.\.\.| \| | \t)", line)) for line in lines) >= len(lines)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _GAP.split(line.strip()) if cell.strip()] if len(line) < 2000 else [line]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _by_position(lines: list[str]) -> list[list[str]]:
    """In a fixed-width table, empty and wrapped cells are known by where they stand."""
    if any("\t" in line or "..." in line or "|" in line for line in lines):
        return []
    used = {place for line in lines for place, letter in enumerate(line) if letter != " "}
    shadow = "".join("x" if place in used else " " for place in range(max(used) + 1))
    starts = [found.start() for found in re.finditer(r"x+(?: x+)*", shadow)]
    if len(starts) < max(2, *(len(_cells(line)) for line in lines)):
        return []
    rows: list[list[str]] = []
    for line in lines:
        cells = [line[left:right].strip() for left, right in pairwise([*starts, None])]
        if rows and not cells[0] and _indent(line) in starts:
            rows[-1] = _run_on(rows[-1], cells)
        else:
            rows.append(cells)
    return rows if len(rows) > 1 else []


def _with_keys(rows: list[list[str]]) -> list[list[str]]:
    """A roll table's ranges may be only a space from what follows them."""
    keyed = [_KEYED.fullmatch(row[0]) for row in rows]
    if all(keyed) and any(found and not found[1].isdigit() for found in keyed):
        return [[*found.groups(), *row[1:]] for found, row in zip(keyed, rows, strict=True) if found]
    return rows


def _dashed(lines: list[str], start: int) -> _Found | None:
    """Read rows of three or more short cells with a dash between each."""
    rows: list[list[str]] = []
    for end in range(start, len(lines)):
        cells = re.split(r" [-–—] ", lines[end].strip())
        if len(cells) < 3 or max(map(len, cells)) > _LONGEST_CELL or (rows and len(cells) != len(rows[0])):
            break
        rows.append(cells)
    return _Found(rows, start + len(rows)) if len(rows) > 2 else None


def _keyed(lines: list[str], start: int) -> _Found | None:
    """Read the results of a roll, each after its number or range, counting up. With full stops they are a list."""
    rows: list[list[str]] = []
    last = None
    for end in range(start, len(lines)):
        if not (found := _KEYED.fullmatch(lines[end])) or MARKER.match(lines[end].lstrip()):
            break
        numbers = re.findall(r"\d{1,6}", found[1])
        if int(numbers[0]) > 2 if last is None else not last < (int(numbers[0]) or 100) <= last + 2:
            break
        rows.append([found[1], found[2]])
        last = int(numbers[-1])
    return _Found(rows, start + len(rows)) if len(rows) > 2 else None


def _flattened(lines: list[str], start: int) -> _Found | None:
    """Read a table that has a cell to a line: a head of words, then figures that recur in the same columns."""
    if _is_figure(lines[start].strip()) and not DIE.fullmatch(lines[start].strip()):
        return None
    step = 2 if lines[start + 1 : start + 2] == lines[start + 3 : start + 4] == [""] else 1
    if not re.search(r"[-–—\d]", "".join(lines[start : start + (2 * _MOST_COLUMNS + 1) * step])):
        return None

    def row(place: int, width: int) -> list[str]:
        cells = [line.strip() for line in lines[place : place + width * step : step]]
        return cells if len(cells) == width and all(cells) and max(map(len, cells)) < 4 * _LONGEST_CELL else []

    for width in range(2, _MOST_COLUMNS + 1):
        head = row(start, width)
        if not head or len(head[-1]) > 30 or len(head[0]) > 30 or _is_figure(head[-1]) or ends_sentence(head[-1]):
            return None
        rows, place = [head], start + width * step
        shape: list[bool] = []
        while True:
            if step == 1 and lines[place : place + 1] == [""]:
                place += 1
            figures = list(map(_is_figure, cells := row(place, width)))
            shape = shape or figures
            agreed = sum(one == other for one, other in zip(figures, shape, strict=False))
            if not any(figures) or figures[0] != shape[0] or agreed < (width - 1 if width > 3 else width):
                break
            rows.append(cells)
            place += width * step
        # A heading above the table would pass for one more column, but its rows would then drift.
        if len(rows) > 3:
            return _Found(rows, place, "The table was a cell to a line. Check that its columns are right")
    return None
