"""This module reads a `calculator` fence into the JSON from which `FormulaCalculator` is made."""

import re
from fractions import Fraction

from calculators.data.formats import CalculatorJson, InputJson, ValueJson
from calculators.data.inputs import field_of, units_of
from calculators.fields import Field, Filling, Quantity
from calculators.language import Language
from rules_core import InputError, Standing
from rules_core.dice.limits import MAX_TOTAL
from rules_core.dice.notation.grammar import DASHES
from site_build.model import Page
from site_build.pages.amounts import read_amount, read_column, slashed
from site_build.pages.data.fence_yaml import Entry
from site_build.pages.data.formulas.compiler import TRUTHS, Formulas
from site_build.pages.data.formulas.spelling import KEYWORDS, is_dice
from site_build.pages.data.formulas.terms import Term, fraction_among
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.table_data import TableData, cell_json
from site_build.pages.notation import Dice, notation_of

MOST_NAMES = 40
"""A calculator can have this many inputs, and as many values."""
MOST_IN_MENU = 1_000
MOST_IN_HEADLINE = 4
SETTINGS = ("title", "aliases", "standing", "inputs", "values", "examples")
_USUAL_MOST = 10**9
_ANY_INPUT = ("label", "opens", "default", "hint", "group", "kept")
_OF_NUMBERS = ("unit", "least", "most", "whole")
_SHOWN = ("headline", "minor", "no")


class Compiled:
    """This reads the settings of one fence into `written`, and raises MistakeError at the first mistake."""

    def __init__(self, id: str, rule: str, settings: dict[str, Entry], page: Page, library: Library) -> None:
        self._page, self._library, self._notation = page, library, notation_of(page)
        self._language = Language(self._notation.decimal, page.book.dice.names)
        self._formulas = Formulas(self._table_named, lambda: library.names(page.book.id), page.book.dice, page.lang)
        self._tables: set[str] = set()
        self.lines: dict[str, int] = {}
        """The line of each input and value is listed under its name."""
        inputs, values = (self._named(settings.get(part)) for part in ("inputs", "values"))
        if not values:
            raise MistakeError("a calculator needs `values:`, with a name and a formula on each line under it")
        self._formulas.later = list(values)
        self.written: CalculatorJson = {
            "id": id,
            "title": _text(settings, "title") or in_words(id.partition(".")[2]),
            "aliases": _aliases(settings),
            "standing": _one_of(settings, "standing", [each.value for each in Standing]) or Standing.PRINTED.value,
            "dialect": page.book.dice.names,
            "decimal": self._notation.decimal,
            "rule": rule,
            "inputs": [],
            "values": [],
            "tables": [],
            "opens": {},
            "rolls": {},
        }
        self.written["inputs"] = [self._input(name, entry) for name, entry in inputs.items()]
        self.written["values"] = [self._value(name, entry) for name, entry in values.items()]
        self.written["tables"] = sorted(self._tables)
        self.doubts = self._formulas.percentages.doubts
        self._choose_headline()

    def _named(self, part: Entry | None) -> dict[str, Entry]:
        entries = part.named() if part else {}
        if part and len(entries) > MOST_NAMES:
            raise part.mistake(f"a calculator can have {MOST_NAMES} {part.name}. Split it")
        for name, entry in entries.items():
            if not re.fullmatch(r"[^\W\d_]\w{0,39}", name):
                raise entry.mistake(f"“{name[:40]}” cannot be a name. Start with a letter, and put _ between words")
            if name.lower() in (*KEYWORDS, *TRUTHS, "seed") or is_dice(name, self._page.lang):
                raise entry.mistake(f"“{name}” already means something in a formula. Choose another name")
            if name.lower() in self.lines:
                raise entry.mistake(f"the name {name} is used twice. Choose another")
            self.lines[name.lower()] = entry.line
        return {name.lower(): entry for name, entry in entries.items()}

    def _table_named(self, name: str) -> TableData | None:
        source = self._library.find(name, self._page.book.id, self._page)
        if not source:
            return None
        table = self._library.read(source)
        self._tables.add(table.id)
        return table

    def _input(self, name: str, entry: Entry) -> InputJson:
        if entry.is_text or entry.is_list:
            given = {"opens" if entry.is_text else "choices": entry}
        else:
            given = entry.named((*_ANY_INPUT, *_OF_NUMBERS, "table", "choices"))
        written: InputJson = {
            "name": name,
            "label": _text(given, "label") or in_words(entry.name),
            "hint": _text(given, "hint"),
            "group": _text(given, "group"),
            "kept": _truth(given, "kept"),
            "default": _text(given, "default"),
            "unit": _text(given, "unit"),
            "kind": "number",
        }
        opens = _text(given, "opens")
        try:
            term = self._kind(written, given, opens or written["default"])
            field = field_of(written, self._library.table, self._language)
            if self._library.layer and written["kind"] == "table" and not _is_choice(opens, field):
                opens = ""  # A house rule has removed that row.
            if not (opens or field.optional):
                opens = field.options[0].key if hasattr(field, "options") else self._usual(written)
            if opens:
                field.read(opens, name, Filling(self._language))
                self.written["opens"][name] = opens
        except InputError as error:
            raise entry.mistake(f"the input {name} refuses its own figure: {error.message}") from error
        except MistakeError as error:
            raise MistakeError(error.message, error.line or entry.line, error.file) from error
        if written["kind"] != "number" and (strange := [key for key in _OF_NUMBERS if key in given]):
            raise entry.mistake(f"only a number takes `{strange[0]}`")
        self._formulas.names[name] = term
        return written

    def _kind(self, written: InputJson, given: dict[str, Entry], sample: str) -> Term:
        """Settle an input's kind. A table or choices make a menu, and otherwise the `sample` shows what it is."""
        name = written["name"]
        tree, mentions = ["name", name], ((name, name),)
        if "table" in given:
            table = self._library.read(self._library.need(given["table"].text(), self._page.book.id, self._page))
            self._tables.add(table.id)
            written["kind"], written["table"] = "table", table.id
            words = _menu([cell["text"] for cell in table.cells(table.written["name"])])
            return Term(tree, table, words=words)
        if choices := given.get("choices"):
            if choices.is_list or choices.is_text:
                labels = texts = [each.text() for each in choices.items()]
            else:
                labels, texts = list(choices.named()), [each.text() for each in choices.named().values()]
            cells = list(map(cell_json, texts, read_column(texts, self._notation)))
            written["kind"], written["choices"] = "choices", list(zip(labels, cells, strict=True))
            self._formulas.percentages.declare_cells(tree, cells)
            has_dice = any("dice" in cell for cell in cells)
            return Term(tree, words=_menu(texts), is_dice=has_dice, mentions=mentions, fraction=fraction_among(cells))
        if sample.lower() in TRUTHS or isinstance(read_amount(sample, self._notation), Dice):
            written["kind"] = "tick" if sample.lower() in TRUTHS else "dice"
            return Term(tree, is_dice=written["kind"] == "dice", mentions=mentions)
        written["unit"] = written["unit"] or _unit_in(sample)
        if written["unit"] == "%":
            self._formulas.percentages.declare(tree)
        any_number = Quantity(least=-MAX_TOTAL, most=MAX_TOTAL, units=units_of(written["unit"]), kind=Fraction)
        least = -_USUAL_MOST if sample.startswith((*DASHES, "+")) else 0
        written["least"], written["most"] = (
            str(any_number.read(given[end].text(), end, Filling(self._language)) if end in given else usual)
            for end, usual in (("least", least), ("most", _USUAL_MOST))
        )
        written["whole"] = _truth(given, "whole")
        return Term(tree, fraction=sample if slashed(sample) else "")

    def _usual(self, written: InputJson) -> str:
        """Return what a number opens with if its author gives nothing: 1, or as near to that as it may be."""
        number = min(max(Fraction(written["least"]), Fraction(1)), Fraction(written["most"]))
        return f"{number * 100}%" if written["unit"] == "%" else str(number)

    def _value(self, name: str, entry: Entry) -> ValueJson:
        given = {"formula": entry} if entry.is_text else entry.named(("formula", "label", "unit", "show"))
        formula, label = given.get("formula", entry), _text(given, "label") or in_words(entry.name)
        self.lines[name] = formula.line
        try:
            tree = self._formulas.add(name, _text(given, "formula"), _text(given, "unit"))
        except MistakeError as error:
            if error.file:
                raise
            raise formula.mistake(f"in the formula for {name}, {error.message}") from error
        rolls, is_rolled = self._formulas.rolls, name in self._formulas.rolled
        needed = {*rolls, f"{name}_mean", f"{name}_chance"} if is_rolled else set()
        for taken in sorted(self.lines.keys() & needed):
            raise MistakeError(f"the name {taken} is needed for the dice of {name}. Choose another", self.lines[taken])
        for place, (field, dice) in enumerate(rolls.items(), 1):
            named = next((each["label"] for each in self.written["inputs"] if each["name"] == dice), dice)
            which = " ".join(filter(None, [f"roll {place}" if len(rolls) > 1 else "", named]))
            self.written["rolls"][field] = f"{label}: {which or 'dice'}"
        return {
            "name": name,
            "label": label,
            "unit": _text(given, "unit"),
            "show": _one_of(given, "show", _SHOWN),
            "formula": tree,
            "is_rolled": is_rolled,
            "rolls": list(rolls),
        }

    def _choose_headline(self) -> None:
        """Choose the results. Unless the author says otherwise, they are the values that no other formula uses."""
        used = set[str]().union(*self._formulas.uses.values())
        room = MOST_IN_HEADLINE - sum(value["show"] == "headline" for value in self.written["values"])
        for value in reversed(self.written["values"]):
            if not value["show"] and value["name"] not in used and room > 0:
                value["show"], room = "headline", room - 1
            elif not value["show"]:
                value["show"] = "minor"


def in_words(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _aliases(settings: dict[str, Entry]) -> list[str]:
    """Return a calculator's other names, which may be a list, or one text with commas between them."""
    if "aliases" not in settings:
        return []
    return [alias.strip() for each in settings["aliases"].items() for alias in each.text().split(",")]


def _unit_in(sample: str) -> str:
    """Return the unit as it is written, for the form to show: `12 m` is in metres."""
    found = re.fullmatch(r".*[\d½⅓⅔¼¾] ?(%|[^\W\d_]+)", sample)
    return found[1] if found and found[1].lower() not in ("k", "thousand", "million", "billion") else ""


def _is_choice(text: str, field: Field) -> bool:
    try:
        return field.read(text, field.name, Filling()) is not None
    except InputError:
        return False


def _menu(entries: list[str]) -> frozenset[str]:
    if not 0 < len(entries) <= MOST_IN_MENU:
        raise MistakeError(f"a menu has from 1 to {MOST_IN_MENU:,} choices")
    return frozenset(entries)


def _text(given: dict[str, Entry], key: str) -> str:
    return given[key].text() if key in given else ""


def _truth(given: dict[str, Entry], key: str) -> bool:
    return key in given and given[key].truth()


def _one_of(given: dict[str, Entry], key: str, known: list[str] | tuple[str, ...]) -> str:
    if (word := _text(given, key).lower()) and word not in known:
        raise given[key].mistake(f"`{key}` cannot be “{word[:40]}”.{suggestion(word, known)}")
    return word
