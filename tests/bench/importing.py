"""This benchmark measures how much of a book `tableside import` gets back from typeset PDFs, and at what cost.

    python -m tests.bench.importing [FOLDER ...]

With no folder, it generates a book. The baseline is PDFium drawing the same pages at screen size.
It exits with 1 if a score is under its bound, or ten times the pages cost over twelve times the time or memory.
"""

import re
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from pypdfium2 import PdfDocument

from site_build.project.file_names import folded
from tests.bench.scale import MOST_GROWTH, generate, measured
from tests.browser.hosts import launch_chromium
from tests.typesetting import MARKDOWN, with_chromium, with_reportlab

LEAST = {"paragraphs": 0.91, "headings": 0.91, "rows": 0.9}
MOST_CHARACTERS = 400_000


def text_in(folder):
    pages = (
        re.sub(r"\A---\n.*?\n---\n", "", file.read_text("utf-8"), flags=re.S) for file in sorted(folder.rglob("*.md"))
    )
    return re.sub(r"\{[:#][^}]*\}|</?\w[^<>]*>|!\[[^\]]*\]", "", "\n\n".join(pages))


def parts_of(markdown):
    """Return the paragraphs, headings and rows, as letters and digits only. Each counts only if it is whole."""
    parts = {name: [] for name in LEAST}
    tokens = MARKDOWN.parse(markdown)
    for opening, token in pairwise(tokens):
        words = folded("".join(child.content for child in token.children or ()))
        if opening.type == "tr_open":
            parts["rows"].append(())
        elif opening.type in ("th_open", "td_open") and words:
            parts["rows"][-1] += (words,)
        elif words:
            parts["headings" if opening.type == "heading_open" else "paragraphs"].append(words)
    return {name: set(filter(None, found)) for name, found in parts.items()}


def imported(pdf):
    out = pdf.with_suffix("")
    return measured(["site_build", "import", pdf, "--out", out], out), text_in(out)


def judge(pdf, known):
    cost, text = imported(pdf)
    found = parts_of(text)
    scores = {name: len(parts & found[name]) / max(1, len(parts)) for name, parts in parts_of(known).items()}
    started, pages = time.process_time(), PdfDocument(pdf)
    for page in pages:
        page.render(scale=4 / 3)
    baseline = time.process_time() - started
    print(
        f"{pdf.stem}: {len(pages)} pages, {', '.join(f'{name} {score:.0%}' for name, score in scores.items())};"
        f" {cost.cpu_seconds / len(pages):.3f} s a page, {cost.cpu_seconds / baseline:.1f} times the baseline"
    )
    return cost, all(scores[name] >= least for name, least in LEAST.items())


def main(folders):
    passed = True
    with TemporaryDirectory() as scratch, sync_playwright() as started, launch_chromium(started) as browser:
        for folder in folders or [generate(Path(scratch, "generated"), 40)]:
            known = text_in(folder)[:MOST_CHARACTERS].rpartition("\n\n")[0]
            passed &= judge(with_chromium(browser, known, Path(scratch, f"{folder.name} by Chromium.pdf")), known)[1]
            cost, is_good = judge(pdf := with_reportlab(known, Path(scratch, f"{folder.name} by ReportLab.pdf")), known)
            passed &= is_good
        many = PdfDocument.new()
        for _ in range(10):
            many.import_pages(PdfDocument(pdf))
        many.save(longer := Path(scratch, "many.pdf"))
        growth = imported(longer)[0].over(cost)
    print(f"Ten times the pages: {growth.cpu_seconds:.1f} times the time, {growth.memory_mb:.1f} times the memory")
    return not passed or max(growth.cpu_seconds, growth.memory_mb) > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main(list(map(Path, sys.argv[1:]))))
