"""This module finds what some text names: the files that it links to, its headings, and what it embeds.

Whatever only private text names is private too. So this is all that is kept of a secret once it has been cut out.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import unquote, urlsplit

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules_core.names import slug
from site_build.pages.headings import anchor_of
from site_build.pages.linking.published import is_picture
from site_build.pages.parser import parse
from site_build.pages.secrets.comments import COMMENT_SIGNS
from site_build.pages.tokens import plain, with_lines

_ADDRESS = re.compile(
    r"""\b(?:src|href|data|poster|(?P<several>srcset))\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))"""
    r"""|\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"'()]+))""",
    re.IGNORECASE,
)
_TABLE_NAMES = {
    "generator": re.compile(r"[{|](?:another )?([^{}|]+)(?=[|}])"),
    "calculator": re.compile(r"\btable: *([^,}\n]+)|([\w.]+) *\["),
}
_COMMENT_SIGNS = re.compile("|".join(map(re.escape, COMMENT_SIGNS)))
_CONTAINERS = re.compile(r"^[ \t>]+", re.MULTILINE)


@dataclass
class Mentions:
    """These are the links, anchors, embeds and tables that some text names."""

    links: list[Token] = field(default_factory=list)
    """These are the tokens of its links and pictures."""
    addresses: list[str] = field(default_factory=list)
    """These are in HTML that is kept as it was written."""
    anchors: set[str] = field(default_factory=set)
    embeds: set[str] = field(default_factory=set)
    """Each is written as `kind:id`."""
    tables: set[str] = field(default_factory=set)
    """These are the names by which it asks for tables."""

    def add(self, tokens: list[Token]) -> None:
        """Add all that these tokens name."""
        for place, token in enumerate(tokens):
            if token.type == "heading_open":
                self.anchors.add(anchor_of(plain([tokens[place + 1]])))
                self.anchors.update(filter(None, [token.meta.get("given", {}).get("#")]))
            elif token.type == "embed":
                self._add_embed(token.meta["kind"], token.meta["id"])
            elif token.type == "fence" and (kind := token.info.lower().partition(" ")[0]) in _TABLE_NAMES:
                self._add_fence(kind, token)
        for token, _ in with_lines(tokens):
            self.anchors.update(filter(None, [token.meta.get("anchor"), *token.meta.get("anchors", ())]))
            if token.type in ("link_open", "image"):
                self.links.append(token)
            elif token.type in ("html_block", "html_inline"):
                self.addresses += addresses_in(token.content)

    def _add_embed(self, kind: str, id: str) -> None:
        if kind != "rule":
            self.embeds.add(f"{kind}:{id}")
        if kind in ("table", "amend"):
            self.add_table(id)

    def _add_fence(self, kind: str, fence: Token) -> None:
        """Add a calculator's or generator's own id, the tables that it draws on, and its links."""
        self.embeds.update(f"calculator:{slug(name)}" for name in fence.info.split()[1:2])
        for found in _TABLE_NAMES[kind].finditer(fence.content):
            self.add_table(found[found.lastindex or 0])
        self.links += (token for token, _ in with_lines(parse(fence.content)) if token.type in ("link_open", "image"))

    def add_table(self, name: str) -> None:
        """Add each table's name that this may be. A dot may follow a book's id or come before a column's name."""
        self.tables.update(map(slug, (name, *name.split("."), name.partition(".")[2])))


def mentions_in(tokens: list[Token]) -> Mentions:
    mentions = Mentions()
    mentions.add(tokens)
    return mentions


def mentions_with_hidden(source: str, env: EnvType) -> Mentions | None:
    """Return what a page names in its secrets and comments too, or None if the parse with this `env` cut out none."""
    if not (env["comments"] or env["had_secrets"]):
        return None
    whole: EnvType = {"plain": env.get("plain"), "is_for_mkdocs": env.get("is_for_mkdocs"), "drafts": True}
    mentions = mentions_in(parse(source, whole)) if env["had_secrets"] else Mentions()
    for setting in set(texts_within(whole.get("front_matter"))) - set(texts_within(env.get("front_matter"))):
        words = setting.removesuffix("(secret)").strip()
        mentions.add(parse(f"![](<{words}>)" if is_picture(words) else words, {"drafts": True}))
    references = whole.get("references") or env.get("references", {})
    for comment in env["comments"]:
        # A comment is read apart from the list or box that it stood in, whose indent would now make it code.
        words = _COMMENT_SIGNS.sub(" ", _CONTAINERS.sub("", comment))
        labels = map(normalizeReference, re.findall(r"\[([^\[\]]*)\]", words))
        used = {label: references[label] for label in labels if label in references}
        mentions.add(parse(words, {"drafts": True, "references": used}))
    return mentions


def texts_within(setting: object) -> Iterator[str]:
    """Yield each text in a setting, however deep it is in lists and mappings."""
    if isinstance(setting, str):
        yield setting
    elif isinstance(setting, dict | list):
        for each in setting.values() if isinstance(setting, dict) else setting:
            yield from texts_within(each)


def address_of(link: Token) -> str:
    """Return the address of a link or a picture, as it was written."""
    return str(link.attrs.get("href") or link.attrs.get("src") or "")


def addresses_in(source: str) -> Iterator[str]:
    """Yield the addresses that some HTML or CSS shows or links to."""
    for found in _ADDRESS.finditer(source):
        address = unescape(found[found.lastindex or 0])
        yield from (each.strip().partition(" ")[0] for each in address.split(",")) if found["several"] else [address]


def paths_of(addresses: Iterable[str], source: str) -> Iterator[str]:
    """Yield each path in the site that these addresses may lead to, from the file at the path `source`.

    MkDocs leaves an address in HTML as it is, so it starts from the page's folder or from the page's own address.
    """
    starts = [posixpath.dirname(source), *([source.removesuffix(".md")] if source.endswith(".md") else [])]
    for address in addresses:
        with suppress(ValueError):
            path = unquote(urlsplit(address.strip()).path)
            if path.startswith("/"):  # The site may be published under any path.
                yield from (path[slash.end() :] for slash in re.finditer("/", path))
            elif path:
                yield from (posixpath.normpath(posixpath.join(start, path)) for start in starts)
