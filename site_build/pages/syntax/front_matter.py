"""This module parses a page's front matter, and the YAML or TOML of other settings.

Front matter is YAML between `---`, TOML between `+++`, Hugo's JSON, or Homebrewery's `metadata` fence.
"""

import re
import tomllib
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.lines import text_of
from site_build.project.private_marks import why_marked

LONGEST = 1_000
"""Front matter can have this many lines."""
MOST_VALUES = 100_000
"""YAML can hold this many values. It needs a limit since aliases can make a few lines into a billion."""
_CLOSERS = {"---": ("---", "..."), "+++": ("+++",), "{": ("}",), "```metadata": ("```",)}
_WORDS = {"true": True, "false": False, "null": "", "~": ""}
_SETTING = re.compile(r"^([\w-]+) *[:=] *(.*)", re.MULTILINE)
_INNER_SETTING = re.compile(r"^[ \t-]+([\w-]+) *[:=] *(.*)", re.MULTILINE)
_SETTINGS = re.compile(r"(?:[\w-]+ *:.*\n?)+")
_REMARKS = re.compile(r"\A(?:#.*\n)*")


class _Loader(yaml.BaseLoader):
    """This loader reads every value of YAML as text, so that `title: No` is not False."""

    def __init__(self, source: str) -> None:
        super().__init__(source.expandtabs(2).replace("\N{NO-BREAK SPACE}", " "))
        self._values = 0
        self._sizes: dict[yaml.Node, int] = {}

    def construct_scalar(self, node: Any) -> str:
        """Return a value's text. An escape can spell half a character, so halves are joined or replaced."""
        return str(super().construct_scalar(node)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Read a node, and refuse it past `MOST_VALUES`. An alias counts for as many values as it repeats."""
        before, is_alias = self._values, self.check_event(yaml.AliasEvent)
        node: Any = super().compose_node(parent, index)
        self._values += self._sizes.get(node, MOST_VALUES) if is_alias else 1
        self._sizes.setdefault(node, self._values - before)
        if self._values > MOST_VALUES:
            raise yaml.YAMLError(f"with its aliases written out, it has over {MOST_VALUES:,} values")
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        """Return a mapping with those under its key `<<` merged in, of which the first has the most say."""
        own = super().construct_mapping(node, deep)
        if len(own) < len(node.value):  # A name is given twice, and its later value must not undo what the first hides.
            for name, value in self.construct_pairs(node, deep):
                if why_marked({name: value}):
                    own[name] = value
                elif name == "exclude" and isinstance(value, list) and isinstance(own[name], list):
                    own[name] = [*own[name], *value]
        others = own.pop("<<", [])
        for other in others if isinstance(others, list) else [others]:
            own = {**other, **own} if isinstance(other, dict) else own
        return own


def front_matter_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "front_matter", _front_matter)


def settings_in(source: str, *, is_toml: bool = False) -> object:
    """Return what some YAML or TOML holds. Raises ValueError."""
    if is_toml:
        try:
            return tomllib.loads(source)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
    documents = yaml_documents(source)
    if len(documents) > 1:
        raise ValueError("it has several parts, with `---` between them")
    return documents[0] if documents else None


def yaml_documents(source: str) -> list[object]:
    """Return each of the documents in some YAML. Raises ValueError."""
    try:
        return list(yaml.load_all(source, _Loader))
    except yaml.MarkedYAMLError as error:
        raise ValueError(error.problem or str(error)) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(str(error)) from error


def _line_by_line(source: str) -> dict[str, Any]:
    """Read what can be read of faulty front matter, so that no mark which keeps the page private is lost."""
    meta: dict[str, Any] = {name.lower(): value.strip("\"' ") for name, value in _SETTING.findall(source)}
    inner = dict(_INNER_SETTING.findall(source))
    for name in ("params", "build"):
        if not why_marked(meta) and why_marked({name: inner}):
            meta[name] = inner
    if re.search(r"^\W*cascade\b", source, re.MULTILINE):
        meta["cascade"] = "unreadable"
    return meta


def _read(value: object) -> object:
    """Return YAML's words for true, false and nothing as True, False and an empty text. Other values are unchanged."""
    return _WORDS.get(value, value) if isinstance(value, str) else value


def _front_matter(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read the front matter that opens a page into a token whose `meta` has the settings, named in lower case."""
    if state.tokens or (opener := text_of(state, first)) not in _CLOSERS:
        return False
    lines = range(first + 1, min(end, first + LONGEST))
    last = next((line for line in lines if not state.sCount[line] and text_of(state, line) in _CLOSERS[opener]), 0)
    source = state.getLines(first + 1, last or min(end, first + LONGEST), 0, True)
    if not last:  # It may say that the page is private, so what can be read of it is.
        source = source.partition("\n\n")[0].rstrip("\n") + "\n" if _SETTING.match(source) else ""
        if not why_marked(_line_by_line(source)):
            return False
    try:
        meta = (
            settings_in(f"{{{source}}}" if opener == "{" else source, is_toml=opener == "+++") if source.strip() else {}
        )
        if not last:
            raise ValueError("it has no closing line")
        if isinstance(meta, str) and (_SETTINGS.fullmatch(source) or why_marked(_line_by_line(source))):
            raise ValueError("each name needs a colon and a space after it")
    except ValueError as error:
        if not _SETTING.match(_REMARKS.sub("", source, count=1)):
            return False
        meta = _line_by_line(source)
        complain(
            state.env, first + 1, "front-matter", f"the front matter is faulty, and was read line by line: {error}"
        )
    if opener == "{" and not source.lstrip().startswith('"'):
        return False
    # Otherwise the page just opens with a rule, as it does if a blank line and prose follow.
    if not isinstance(meta, dict) or (source.startswith("\n") and meta and not _SETTING.match(source.lstrip())):
        return False
    state.line = (last or first + source.count("\n")) + 1
    token = state.push("front_matter", "", 0)
    token.map, token.meta = [first, state.line], {str(name).lower(): _read(value) for name, value in meta.items()}
    return True
