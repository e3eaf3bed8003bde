"""This module settles what is secret in a document, once a reader has marked the runs that the source hides.

A block that is hidden whole becomes a secret block, and its runs lose their own marks. Any other keeps secret runs.
"""

from collections.abc import Iterator
from itertools import groupby

from site_build.converting.document import Block, Document, Run, Runs, text_of
from site_build.converting.word_count import words_of
from site_build.project.file_names import folded


def secret_runs(block: Block) -> Runs:
    return [run for cell in block.cells() for run in cell if block.is_secret or run.is_secret]


def public_runs(block: Block) -> Runs:
    return [run for cell in block.cells() for run in cell if not block.is_secret and not run.is_secret]


def secret_words(document: Document) -> list[str]:
    return [word for block in document.blocks for word in _words_in(block, are_secret=True)]


def settle_secrets(document: Document) -> None:
    """Settle each block, and forget the document's own title if it has a word that only secrets have."""
    document.blocks = [part for block in document.blocks for part in _parts_of(block)]
    for block in document.blocks:
        _settle(block)
    if told := set(map(folded, secret_words(document))) & set(map(folded, words_of(document.title))):
        public = (word for block in document.blocks for word in _words_in(block, are_secret=False))
        if told.difference(map(folded, public)):
            document.title = ""


def hide_links_to_secret_headings(documents: list[Document]) -> None:
    """A contents list that was made before a heading was hidden still repeats its words, in a link to it."""
    blocks = [block for document in documents for block in document.blocks]
    hidden = {
        anchor: words
        for block in blocks
        if block.kind == "heading" and (words := folded(text_of(secret_runs(block))))
        for anchor in block.anchors
    }
    if not hidden:
        return
    for block in blocks:
        for cell in block.cells():
            links = [(link, list(runs)) for link, runs in groupby(cell, lambda run: run.link)]
            cell.clear()
            for link, runs in links:
                repeats = not block.is_secret and link in hidden and hidden[link] in folded(text_of(runs))
                cell += [run._replace(is_secret=True) for run in runs] if repeats else runs
        _settle(block)


def _words_in(block: Block, *, are_secret: bool) -> Iterator[str]:
    for cell in block.cells():
        for is_secret, runs in groupby(cell, lambda run: block.is_secret or run.is_secret):
            if is_secret == are_secret:
                yield from words_of(text_of(runs))


def _parts_of(block: Block) -> list[Block]:
    """Nothing can be marked within a fence, so the hidden words of a verbatim block follow it in one of their own."""
    hidden = secret_runs(block) if block.kind == "verbatim" else []
    if not text_of(hidden) or not text_of(public_runs(block)):
        return [block]
    lines = "\n".join(text_of(runs) for is_secret, runs in groupby(block.runs, lambda run: run.is_secret) if is_secret)
    block.runs = public_runs(block)
    return [block, Block("verbatim", block.place, [Run(lines)], block.level, is_secret=True)]


def _settle(block: Block) -> None:
    if not any(run.is_secret for cell in block.cells() for run in cell):
        return
    has_public = any(run.picture or words_of(run.text) for run in public_runs(block))
    block.is_secret = not has_public and any(map(_is_filled, secret_runs(block)))
    for cell in block.cells():
        cell[:] = [run._replace(is_secret=False) for run in cell] if block.is_secret else _with_spaces_settled(cell)
    # A table cannot do without its head, so a hidden first row is an ordinary one.
    head = [run for cell in block.rows[0] for run in cell if _is_filled(run)] if block.rows else []
    if head and all(run.is_secret for run in head):
        block.has_head = False


def _is_filled(run: Run) -> bool:
    return bool(run.picture or run.text.strip())


def _with_spaces_settled(runs: Runs) -> Runs:
    """Make blank runs secret between two secret ones and nowhere else, so that each secret is written in one piece."""
    groups = [(is_filled, list(alike)) for is_filled, alike in groupby(runs, _is_filled)]
    settled: Runs = []
    for place, (is_filled, group) in enumerate(groups):
        is_within = 0 < place < len(groups) - 1 and settled[-1].is_secret and groups[place + 1][1][0].is_secret
        settled += group if is_filled else [run._replace(is_secret=is_within) for run in group]
    return settled
