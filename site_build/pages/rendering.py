"""This module turns each page's tokens into HTML."""

from collections.abc import Sequence
from functools import cache
from html import escape
from sys import intern
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from site_build.model import Page, Site
from site_build.pages.linking.links import href
from site_build.pages.parser import parser
from site_build.pages.progress import counting
from site_build.pages.reading.covers import cover_of


class _Renderer(RendererHTML):
    """markdown-it renders a token with the method that is named for its type, if there is one."""

    def markup(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return tokens[idx].content

    def renderAttrs(self, token: Token) -> str:  # type: ignore[override]
        return super().renderAttrs(token) if token.attrs else ""

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        if to := tokens[idx].meta.get("to"):
            tokens[idx].attrs["href"] = href(env["page"], *to)
        return self.renderToken(tokens, idx, options, env)

    def heading_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        anchor = escape(quote(str(tokens[idx - 2].attrs["id"])))
        return f'<a class="headerlink" href="#{anchor}" aria-label="Link to this heading"></a></{tokens[idx].tag}>\n'

    def table_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        # With a class, Material leaves the table alone; its own wrapper comes late and cannot take the keyboard.
        tokens[idx].attrJoin("class", "ts-table")
        return f'<div class="ts-scroll" tabindex="0">{self.renderToken(tokens, idx, options, env)}'

    def table_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return "</table></div>\n"

    html_table_open = table_open
    html_table_close = table_close

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        tokens[idx].attrs.setdefault("loading", "lazy")
        return super().image(tokens, idx, options, env)

    def td_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        # A strict Content-Security-Policy drops `style`.
        if style := tokens[idx].attrs.pop("style", ""):
            tokens[idx].attrJoin("class", intern(f"ts-{str(style).removeprefix('text-align:')}"))
        return self.renderToken(tokens, idx, options, env)

    th_open = td_open


@cache
def _renderer() -> _Renderer:
    renderer, usual = _Renderer(), parser().renderer
    assert isinstance(usual, RendererHTML)
    renderer.rules = {**usual.rules, **renderer.rules}
    return renderer


def rendered(page: Page) -> str:
    """Return the HTML of a page's tokens, without the theme around it."""
    return _renderer().render(page.tokens, parser().options, {"page": page})


def render_pages(site: Site) -> None:
    """Give each page its HTML, and the address of its cover."""
    for page in counting("Rendering", site.pages.values()):
        page.html, page.cover = rendered(page), cover_of(page)
