"""This module gives the types of the JSON in which the build hands tables, calculators and generators to Python.

The browser never imports it: only the type checker and the build do. An exact number is a text, such as `3/2`.
"""

from typing import Any, Literal, NotRequired, TypedDict

Ends = tuple[str | None, str | None]
"""These are the lowest and highest numbers of a range. None is an open end."""

Tree = list[Any]
"""A formula is `[kind, constant, *operands]`, and each operand is another such tree."""


class CellJson(TypedDict):
    """A cell has its text, and at most one of `number`, `range`, `dice`, `truth` and `blank`."""

    text: str
    number: NotRequired[str]
    range: NotRequired[Ends]
    dice: NotRequired[str]
    truth: NotRequired[bool]
    blank: NotRequired[bool]
    doubt: NotRequired[str]
    """This clause says why words that look like a figure are not one."""
    ends: NotRequired[Ends]
    """These are the two figures of a text such as `9/17`."""
    holds: NotRequired[str]
    """These are the dice among its words."""
    html: NotRequired[str]
    amended: NotRequired[str]
    """This sentence says what a house rule did to it."""
    template: NotRequired["TemplateJson"]
    """This is how a generator fills in the braces in it."""


class DrawJson(TypedDict):
    """A draw picks one of some cells, by the table's `dice` or, if those are empty, by weight alone."""

    dice: str
    cells: list[tuple[int, int]]
    """Each is a row and a column."""
    ways: list[int]
    """These are the ways to draw each cell or any before it."""
    keys: list[str]
    """These are the keys of the cells' rows, if there are dice."""


class TableJson(TypedDict):
    id: str
    title: str
    rule: str
    """This is the id of the heading that the working links to."""
    dialect: str
    headers: dict[str, str]
    """Each column's header is listed under the column's name."""
    name: str
    """This is the column that names a row."""
    across: list[list[Ends]]
    """These are the numbers by which each column is looked up, and `keys` are those for each row."""
    keys: list[list[Ends]]
    rows: list[list[CellJson]]
    draws: list[DrawJson]


class PartJson(TypedDict, total=False):
    """A part of a generator has `dice`, `one_of`, `generator` or `table`. Parts with one `roll` share a row."""

    roll: int
    dice: str
    dialect: str
    one_of: list["TemplateJson"]
    generator: str
    table: str
    draw: int


class TemplateJson(TypedDict):
    """A template is its fixed HTML and its fixed text, each cut where a part goes, and those parts."""

    html: list[str]
    text: list[str]
    parts: list[PartJson]


class GeneratorJson(TypedDict):
    id: str
    title: str
    rule: str
    template: TemplateJson


class InputJson(TypedDict):
    """An input is one field of a calculator's form. The keys that may be missing belong to one `kind` each."""

    name: str
    label: str
    hint: str
    group: str
    kept: bool
    default: str
    unit: str
    kind: Literal["number", "tick", "dice", "table", "choices"]
    least: NotRequired[str]
    most: NotRequired[str]
    whole: NotRequired[bool]
    table: NotRequired[str]
    choices: NotRequired[list[tuple[str, CellJson]]]


class ValueJson(TypedDict):
    name: str
    label: str
    unit: str
    show: str
    """This is `headline`, `minor` or `no`."""
    formula: Tree
    is_rolled: bool
    """This says whether it depends on any dice."""
    rolls: list[str]
    """These are the fields that take real dice for its own formula."""


class CalculatorJson(TypedDict):
    id: str
    title: str
    rule: str
    aliases: list[str]
    standing: str
    dialect: str
    decimal: str
    opens: dict[str, str]
    inputs: list[InputJson]
    values: list[ValueJson]
    rolls: dict[str, str]
    """The label of each field that takes real dice is listed under the field's name."""
    tables: list[str]
