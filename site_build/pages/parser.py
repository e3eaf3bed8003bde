"""This module holds the one parser. It reads Markdown as GitHub does, with plugins for our syntax and other tools'."""

import re
from collections import Counter
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from site_build.pages.headings import heading_attributes_plugin
from site_build.pages.html.raw import raw_html_plugin
from site_build.pages.html.wrappers import html_wrappers_plugin
from site_build.pages.secrets.editions import edition_of
from site_build.pages.secrets.gaps import separators_plugin, without_gaps
from site_build.pages.secrets.marking import mark_blocks, note_public_words, unmark_plain_texts
from site_build.pages.secrets.marks import SEPARATOR
from site_build.pages.secrets.secret_settings import without_secret_settings
from site_build.pages.syntax.attributes import attributes_plugin
from site_build.pages.syntax.boxes.callouts import callouts_plugin
from site_build.pages.syntax.boxes.fenced_boxes import fenced_boxes_plugin
from site_build.pages.syntax.boxes.notes import notes_plugin
from site_build.pages.syntax.boxes.tabs import tabs_plugin
from site_build.pages.syntax.embed_lines import embed_lines_plugin
from site_build.pages.syntax.emphasis import emphasis_plugin
from site_build.pages.syntax.faults import TooDeepError, TooLargeError, complain
from site_build.pages.syntax.footnotes import footnotes_plugin
from site_build.pages.syntax.front_matter import front_matter_plugin
from site_build.pages.syntax.homebrewery import homebrewery_plugin, is_brew
from site_build.pages.syntax.liquid import liquid_plugin
from site_build.pages.syntax.obsidian import obsidian_plugin
from site_build.pages.syntax.spaced_links import spaced_links_plugin
from site_build.pages.syntax.stat_blocks import stat_blocks_plugin
from site_build.pages.syntax.tables.pandoc import pandoc_tables_plugin
from site_build.pages.syntax.tables.pipes import pipe_tables_plugin
from site_build.pages.syntax.tex import tex_plugin
from site_build.pages.syntax.wiki_links import wiki_links_plugin
from site_build.pages.tokens import line_of, with_lines
from site_build.project.private_marks import ALL_SECRET, why_marked

DEEPEST = 64
"""Blocks can be nested this deep. A list and its item count as two."""
MOST_REPEATED = 20
"""When written out, a page's links can be this many times as long as the page."""

_PLUGINS = (
    front_matter_plugin,
    homebrewery_plugin,
    embed_lines_plugin,
    attributes_plugin,
    fenced_boxes_plugin,
    stat_blocks_plugin,
    tabs_plugin,
    pipe_tables_plugin,
    pandoc_tables_plugin,
    tex_plugin,
    emphasis_plugin,
    html_wrappers_plugin,
    notes_plugin,
    callouts_plugin,
    footnotes_plugin,
    heading_attributes_plugin,
    liquid_plugin,
    spaced_links_plugin,
    wiki_links_plugin,
    obsidian_plugin,
    raw_html_plugin,
    separators_plugin,
)
_MAY_HAVE_ADDRESS = re.compile(r"www\.|://|@")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accept every address, since links are judged as they are resolved, where a refusal can be reported."""
        return True


@cache
def parser(*, bare_addresses: bool = False) -> MarkdownIt:
    """Return the shared parser. With `bare_addresses`, it also makes links of addresses such as www.example.org.

    Looking for those stops at every `w`, so it is only for pages that may have one.
    """
    options = {"maxNesting": DEEPEST + 4, "tasklists": True, "strikethrough_single_tilde": True}
    markdown = _Markdown("commonmark", options).enable(["table", "strikethrough"])
    markdown.block.ruler.before("table", "depth", _refuse_depth)
    markdown.core.ruler.at("inline", _parse_inlines)
    for plugin in _PLUGINS:
        markdown.use(plugin)
    if bare_addresses:
        markdown.use(gfm_autolink_plugin)
    return markdown


def parse(source: str, env: EnvType | None = None) -> list[Token]:
    """Return a page's tokens, with no comments, and with no secrets unless `env["drafts"]` is true.

    `env["plain"]` marks a stranger's page. `env["faults"]` gets the line, kind and message of each fault,
    `env["comments"]` the text of each comment, `env["had_secrets"]` whether any secret was cut out, and
    `env["front_matter"]` this edition's settings, if the page has any.
    Raises TooDeepError and TooLargeError.
    """
    env = {} if env is None else env
    env["brew"] = is_brew(source)
    text = edition_of(source, parser(), env)
    env["comments"], env["had_secrets"] = text.comments, text.had_secrets
    faults = env.setdefault("faults", [])
    placed = len(faults)
    tokens = _parse(text.source, env)
    if text.lines:
        faults[placed:] = [(text.line_in_file(line - 1) + 1, *rest) for line, *rest in faults[placed:]]
        for token in tokens:
            token.map = token.map and [text.line_in_file(line) for line in token.map]
    if text.lines or SEPARATOR in source:
        tokens = without_gaps(tokens)
    if tokens and tokens[0].type == "front_matter":
        written = tokens[0].meta
        if not (text.is_for_gm or why_marked(written)):  # A private page keeps whatever makes it private.
            tokens[0].meta = without_secret_settings(written)
        env["front_matter"] = tokens[0].meta
        env["had_secrets"] |= tokens[0].meta != written
    if env["had_secrets"] and all(token.type == "front_matter" for token in tokens):
        tokens = [Token("front_matter", "", 0, meta={**(tokens[0].meta if tokens else {}), ALL_SECRET: True})]
    if text.is_for_gm:
        mark_blocks(tokens, text.marked)
        note_public_words(tokens, parser())
        unmark_plain_texts(tokens)
    return tokens


def _parse(source: str, env: EnvType) -> list[Token]:
    """Parse an edition's text, and report each line that was probably prose but was taken for a link's definition."""
    tokens = parser(bare_addresses=bool(_MAY_HAVE_ADDRESS.search(source))).parse(source, env)
    if "references" in env:
        _refuse_repeats(tokens, len(source))
    mentions = Counter(map(normalizeReference, re.findall(r"\[([^\[\]]*)\]", source)) if "references" in env else ())
    for label, reference in env.get("references", {}).items():
        if re.fullmatch(r"[\w+-]+", reference["href"]) and mentions[label] < 2:
            message = "this line defines a link that nothing uses, and is not shown. Write \\[ to show it"
            complain(env, reference["map"][0] + 1, "left-out", message)
    return tokens


def parse_generated(source: str, *, is_plain: bool = False, **meta: Any) -> list[Token]:
    """Parse text that is not in the page's file, and so has no lines of its own."""
    tokens = parse(source, {"plain": is_plain})
    for token in tokens:
        token.map = None
        token.meta |= meta
    return tokens


def literal(words: str) -> str:
    """Return Markdown that shows these words exactly."""
    return "".join(each if each.isalnum() or each == " " else f"&#{ord(each)};" for each in " ".join(words.split()))


def _refuse_depth(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Raise TooDeepError at a block that is nested too deeply, where markdown-it would skip the rest without a word."""
    if state.level > DEEPEST:
        raise TooDeepError(line + 1)
    return False


def _refuse_repeats(tokens: list[Token], length: int) -> None:
    """Raise TooLargeError if a page's links are too long. Each use of a definition repeats its address and title."""
    room = 100_000 + MOST_REPEATED * length
    for token, line in with_lines(tokens):
        if token.type in ("link_open", "image") and (room := room - sum(map(len, map(str, token.attrs.values())))) < 0:
            raise TooLargeError(line)


def _parse_inlines(state: StateCore) -> None:
    """Parse each inline token as markdown-it does, but with its line in `env["line"]` for the rules' faults."""
    for token in state.tokens:
        if token.type == "inline":
            state.env["line"], token.children = line_of(token), []
            state.md.inline.parse(token.content, state.md, state.env, token.children)
