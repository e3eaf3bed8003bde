"""This module makes the text of a page for the players' edition, or for the GM's."""

import re

from markdown_it import MarkdownIt
from markdown_it.utils import EnvType

from site_build.pages.secrets.comments import cut_comments
from site_build.pages.secrets.hidden_html import cut_hidden_html
from site_build.pages.secrets.page_text import PageText
from site_build.pages.secrets.secret_blocks import cut_secret_blocks
from site_build.pages.secrets.secret_footnotes import cut_secret_footnotes
from site_build.pages.secrets.secret_settings import cut_marked_settings
from site_build.pages.secrets.secret_words import cut_secret_words
from site_build.pages.secrets.slips import report_doubtful_marks, respell_slips


def edition_of(source: str, markdown: MarkdownIt, env: EnvType) -> PageText:
    """Return the page's text without its comments, and without its secrets unless `env["drafts"]` is true."""
    text = PageText(re.sub("\r\n?", "\n", source).replace("\0", "\ufffd"), markdown, env)
    cut_comments(text)
    text.comments = list(text.taken)
    respell_slips(text)
    report_doubtful_marks(text, is_plain=bool(env.get("plain")))
    if env.get("plain"):  # A project's HTML is kept as written, and its own scripts may show what it hides.
        cut_hidden_html(text)
    cut_secret_words(text)
    cut_marked_settings(text)
    cut_secret_blocks(text)
    text.had_secrets = len(text.taken) > len(text.comments)
    cut_secret_footnotes(text)
    return text
