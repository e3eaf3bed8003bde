"""A word hidden in any way, in any kind of block, is in no file of the site or the zip. Every public word is there."""

import random
import re
from itertools import count, product

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.command import main
from site_build.pages.parser import parse
from tests.folders import folder
from tests.layers import layered
from tests.published import files_of, marked_words

# `H` is a hidden word and `P` a public one. Each becomes a word of its own.
COMMENTS = [
    "%%H%%",
    "%% H\nH %%",
    "<!-- H -->",
    "<!--H\n\nH-->",
    "{% comment %}H{% comment %}H{% endcomment %}H{% endcomment %}",
]
WORDS = ["[H]{.secret}", "[H *H* [H] H]{.secret}", "[H](https://H.example){.secret}"]
HTML = ["<span hidden>H</span>", '<b style="display: none">H</b>', '<i class="secret">H</i>']
PLACES = [
    "P @ P",
    "P@, P",
    "@ P",
    "### P @",
    "- P @\n- P\n  - @ P",
    "1. P @\n2. @\n3. P",
    "> P @\n> P",
    "> [!tip] P @\n> P @",
    "| d2 | P @ |\n|-|-|\n| 1 | P @ |\n| 2 | @ P |",
    "<table><tr><th>P</th></tr><tr><td>P @</td></tr></table>",
    "**P @** [P @](https://example.org)",
    "P[^N]\n\n[^N]: P @",
    "```statblock\nname: P @\nhp: 4\nnotes: P @\n```",
    "| d2 | P |\n|-|-|\n| 1 | P @ |\n| 2 | P |\n{#tN}\n\n```generator gN\n{tN} P @\n```",
    "| Name | Cost |\n|-|-|\n| P @ | 1 |\n| P | 2 |\n{#tN}\n\n"
    "```calculator cN\ntitle: P @\ninputs:\n  item: {table: tN}\nvalues:\n  cost: item.cost\n```",
]
WRAPPERS = [
    lambda block: f"%%\n{block}\n%%",
    lambda block: f"P <!--\n\n{block}\n\n--> P",
    lambda block: f"{{% comment %}}\n{block}\n{{% endcomment %}}",
    lambda block: "> [!secret] H\n" + re.sub("(?m)^", "> ", block),
    lambda block: "- P\n\n" + re.sub("(?m)^", "  > ", f"[!secret]\n{block}"),
    lambda block: f"## H {{.secret}}\n\n{block}\n\n## P",
    lambda block: f"<div hidden>\n\n{block}\n\n</div>",
]


def blocks(is_plain):
    ways = [*COMMENTS, *WORDS, *HTML] if is_plain else [*COMMENTS, *WORDS]
    wrappers = WRAPPERS if is_plain else WRAPPERS[:-1]
    within = [place.replace("@", way) for place, way in product(PLACES, ways)]
    return within + [wrap(place.replace("@", "H").replace("P", "H")) for place, wrap in product(PLACES, wrappers)]


class Writer:
    def __init__(self):
        self.numbers = count(1000)
        self.words = {"H": set(), "P": set()}

    def word(self, found):
        self.words[found[0]].add(word := f"{'zqhid' if found[0] == 'H' else 'zqpub'}{next(self.numbers)}")
        return word

    def text(self, blocks):
        named = (re.sub(r"N\b", str(next(self.numbers)), block) for block in blocks)
        return re.sub(r"\b[HP]\b", self.word, "\n\n".join(named))


def all_text(tokens):
    return " ".join(f"{token.content} {token.attrs} {token.meta} {all_text(token.children or ())}" for token in tokens)


@settings(max_examples=150)
@given(st.data(), st.booleans(), st.sampled_from(["\n", "\r\n"]))
def test_in_any_order_the_parser_keeps_just_the_public_words(data, is_plain, line_end):
    writer = Writer()
    source = writer.text(data.draw(st.lists(st.sampled_from(blocks(is_plain)), min_size=1, max_size=6)))
    tokens = parse(source.replace("\n", line_end), {"plain": is_plain})
    assert set(re.findall(r"zq\w{3}\d+", all_text(tokens))) == writer.words["P"]


def pages(writer, is_plain, seed):
    shuffled = blocks(is_plain)
    random.Random(seed).shuffle(shuffled)
    return [writer.text(shuffled[start::8]) for start in range(8)]


def plain_book(root, writer):
    files = {f"page-{n}.md": f"# Page {n}\n\n{text}" for n, text in enumerate(pages(writer, True, 1))}
    embeds = "\n\n".join(f"![[{name}]]" for name in list(files)[:3])
    return folder(root, {"index.md": f"---\nlang: de\n---\n# Buch\n\n{embeds}", **files})


def house_rules(root, writer):
    *book, rule = pages(writer, False, 2)
    files = {f"page-{n}.md": f"# Page {n} {{#page-{n}}}\n\n{text}" for n, text in enumerate(book)}
    prices = "# Keep\n\n::: rule keep.page-0\n\n## Prices\n\n| Item | Note |\n|-|-|\n| Rope | Long |\n| Ale | Warm |"
    amendment = "::: amend keep.prices\n| Item | Note |\n|-|-|\n| Rope | P [H]{.secret} %%H%% |"
    layer = writer.text(
        [
            '## P {amends="keep.prices"}\n\nP [H]{.secret}',
            amendment,
            '## H {.secret amends="keep.prices"}\n\nH\n\n::: amend keep.prices\n| Item | Note |\n|-|-|\n| Ale | H |',
            '## P {amends="keep.page-1"}',
        ]
    )
    layered(root, {"index.md": prices, **files}, f"{layer}\n\n{rule}")
    assert "amends" in yaml.safe_load((root / "mkdocs.yml").read_text("utf-8"))["plugins"][0]["tableside"]["books"][1]
    return root


@pytest.mark.parametrize("write", [plain_book, house_rules])
@pytest.mark.parametrize("command", [["build", "--out", "site"], ["pack", "--out", "site.zip"]], ids=["site", "zip"])
def test_no_file_has_a_hidden_word_and_the_pages_have_every_public_one(tmp_path, monkeypatch, write, command):
    monkeypatch.chdir(tmp_path)
    writer = Writer()
    assert main([*command, str(write(tmp_path / "book", writer))]) == 0
    site = tmp_path / command[-1]
    assert (marked_words(site, "zqhid"), len(writer.words["H"]) > 500) == (set(), True)
    files = files_of(site)
    assert writer.words["P"] - marked_words(site, "zqpub") == set()
    # The search index and the Python are compressed, so these show that the check can see into them.
    for part in ("/search/", "/python/"):
        assert any(b"zqpub" in content for name, content in files.items() if part in name)
