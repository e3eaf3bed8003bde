"""This measures a build's time, memory and bytes beside stock Material with `navigation.prune`, and served edits.

    python -m tests.bench.scale [FOLDER ...] [--pages N] [--runs N]

With no folder it generates a book of N pages, and one ten times as long. It exits with 1 if a ratio is past its bound.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import sync_playwright

from tests.browser.hosts import hosted, launch_chromium
from tests.browser.players import Player

MOST_TIME_OVER_STOCK = 1.5
MOST_GROWTH = 12
EDITS = {
    "a sentence": "PAGE\n\nWORDS.",
    "a heading": "PAGE\n\n## WORDS",
    "a title": "---\ntitle: WORDS\n---\nPAGE",
    "a link and an embed": "PAGE\n\nWORDS: [[OTHER]].\n\n![[OTHER]]",
    "a new page": "# WORDS",
    "a calculator": "PAGE\n\n```calculator toll\ntitle: WORDS\ninputs: {carts: 2}\nvalues: {coins: carts * 3}\n```",
}
FIRST_PAINT = """() => new Promise(resolve => new PerformanceObserver(list => resolve(list.getEntries()[0].startTime))
    .observe({ type: "paint", buffered: true }))"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory_mb: float
    output_mb: float

    def over(self, other):
        return Cost(*(mine / theirs for mine, theirs in zip(self, other, strict=True)))


def generate(folder, pages):
    """Write pages of about 4 kB, with dice, a roll table, and links of three kinds, one of them broken."""
    chance = random.Random(1)
    syllables = [first + last for first in "bdfgklmnprstv" for last in ("a", "el", "in", "or", "u")]
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 3))) for _ in range(20_000)]

    def prose(count):
        return " ".join(words[int(chance.random() ** 4 * len(words))] for _ in range(count)).capitalize()

    for place in range(pages):
        other = chance.randrange(pages)
        parts = [f"# Entry {place}"]
        parts += [
            f"## {prose(2)}\n\n{prose(70)}, for {count}d6 + 2. **{prose(2)}** {prose(60)}." for count in (1, 2, 3)
        ]
        parts.append("| d6 | Find |\n|-|-|\n" + "".join(f"| {row} | {prose(8)} |\n" for row in range(1, 7)))
        parts.append(f"See [this](../part-{other % 8}/entry-{other}.md), [[entry-{other}]] and [[lost-{place}]].")
        file = folder / f"part-{place % 8}" / f"entry-{place}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n\n".join(parts), "utf-8")
    return folder


def measured(command, out):
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds, child.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    size = sum(file.stat().st_size for file in out.rglob("*") if file.is_file())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, memory / 1e6, size / 1e6)


def ours(book, out):
    return measured(["site_build", "build", book, "--out", out], out)


def stock(book, out):
    theme = {"name": "material", "font": False, "features": ["navigation.prune"]}
    config = {"site_name": "Stock", "docs_dir": str(book.resolve()), "site_dir": str(out), "theme": theme}
    (file := out.with_suffix(".yml")).write_text(json.dumps(config), "utf-8")
    return measured(["mkdocs", "build", "-f", file], out)


def responsiveness(site, stock_site):
    """Return the milliseconds to the first paint of a page in the middle of the book, and to find it by its title."""
    pages = sorted(
        file.parent.relative_to(site)
        for file in site.glob("*/**/index.html")
        if (stock_site / file.relative_to(site)).exists()
    )
    page = f"{pages[len(pages) // 2].as_posix()}/" if pages else ""
    found = {}
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for name, folder in (("stock", stock_site), ("ours", site)):
            if folder.exists():
                with hosted(folder) as host, Player(browser, host.url) as player:
                    found[f"{name}: first paint"] = player.open(page).evaluate(FIRST_PAINT)
                    title = player.page.locator("article h1").first.text_content()
                    for search in ("first search", "next search") if name == "ours" else ():
                        started = time.perf_counter()
                        assert player.search(title if search == "first search" else title[:-1])
                        found[f"{name}: {search}"] = 1000 * (time.perf_counter() - started)
    return found


def edit_seconds(book, scratch, runs):
    """Return how long each kind of edit takes under `tableside serve`, from saving a page until it is served."""
    copy = shutil.copytree(book, scratch / "edited", dirs_exist_ok=True)
    files = [
        file
        for file in sorted(copy.rglob("*.md"))
        if (scratch / "ours" / file.relative_to(copy).with_suffix("")).is_dir()
    ]
    times = defaultdict(list)
    command = [sys.executable, "-m", "site_build", "serve", copy, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        root = server.stdout.readline().split()[2]

        def read(path):
            with build_opener(ProxyHandler({})).open(root + quote(path)) as reply:
                return reply.read().decode()

        def save(kind, file, text, words):
            file.write_text(text, "utf-8")
            started = time.perf_counter()
            assert words in read(f"{file.relative_to(copy).with_suffix('').as_posix()}/")
            times[kind].append(time.perf_counter() - started)
            return started

        for run in range(runs):
            file = files[len(files) * (run + 1) // (runs + 1)]
            original = file.read_text("utf-8")
            for place, (kind, template) in enumerate(EDITS.items()):
                time.sleep(1)  # An author types.
                words = f"Edit {run} {place}"
                text = template.replace("WORDS", words).replace("OTHER", files[run].stem).replace("PAGE", original)
                started = save(kind, file.with_stem(f"new-{run}") if kind == "a new page" else file, text, words)
                if kind == "a heading":
                    time.sleep(0.3)
                    started = save("during a build", file, f"{text}\n\n{words} again.", f"{words} again")
                read("calculators.json")  # This waits for the whole build.
                times["the rest of the site"].append(time.perf_counter() - started)
            file.write_text(original, "utf-8")
            read("calculators.json")
        server.terminate()
    shutil.rmtree(copy)
    return {kind: median(times[kind]) for kind in (*EDITS, "during a build", "the rest of the site")}


def show(label, cost):
    print(f"{label:24}" + "".join(f"{figure:12.2f}" for figure in cost), flush=True)


def typical(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def compare(label, book, scratch, runs, *, with_stock=True):
    """Returns our cost, and whether it is within bounds."""
    site, stock_site = scratch / "ours", scratch / ("stock" if with_stock else "ours")
    pairs = [(ours(book, site), with_stock and stock(book, stock_site)) for _ in range(runs)]
    show(label, cost := typical([mine for mine, _ in pairs]))
    is_within = True
    if with_stock:
        show("  stock", baseline := typical([theirs for _, theirs in pairs]))
        show("  ours over stock", cost.over(baseline))
        is_within = cost.over(baseline).seconds <= MOST_TIME_OVER_STOCK
        for kind, seconds in edit_seconds(book, scratch, max(3, runs)).items():
            print(f"  {kind:22}{seconds:12.2f}, or {seconds / cost.seconds:.2f} of a whole build")
        print("  For the SRD, the goals are 0.45 of stock's time, twice its memory, and 0.15 of a build for an edit")
    for name, milliseconds in responsiveness(site, stock_site).items():
        if with_stock or name.startswith("ours"):
            print(f"  {name:22}{milliseconds:9.0f} ms")
    return cost, is_within


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(" " * 24 + "".join(f"{name:>12}" for name in Cost._fields))
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        # First builds fill the runtime's cache, and give both sides the bytecode that an installed Python has.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(scratch / "bytecode"))
        ours(warm := generate(scratch / "warm", 1), scratch / "ours")
        stock(warm, scratch / "stock")
        verdicts = [compare(folder.name, folder, scratch, options.runs)[1] for folder in options.folders]
        if not options.folders:
            few, many = options.pages, 10 * options.pages
            small, is_within = compare(f"{few:,} pages", generate(scratch / "few", few), scratch, options.runs)
            # Stock's menus grow with the square of a book, so it is not run on the long one.
            large, _ = compare(
                f"{many:,} pages", generate(scratch / "many", many), scratch, options.runs, with_stock=False
            )
            show("ten times the pages", large.over(small))
            verdicts = [is_within, max(large.over(small)) <= MOST_GROWTH]
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
