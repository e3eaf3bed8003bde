"""Pages as people and other tools write them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.faults import BuildError
from tests.folders import read_files
from tests.projects import project, read

BREW = "\\page\n\n"


def page(tmp_path, source):
    return read_files(tmp_path, {"index.md": b"# Title\n\n" + source.encode()})


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("- a\n  - b", "<li>a\n<ul>\n<li>b</li>"),
        ("Gear:\n- rope", "<p>Gear:</p>\n<ul>"),
        ("Gear:\n| a | b |\n|-|-|\n| 1 | x |", "<td>x</td>"),
        ("## Same\n## Same", '<h2 id="same-1">'),
        ("See www.example.org.", '<a href="http://www.example.org">'),
        ("See https://example.org/a_b", '<a href="https://example.org/a_b">'),
        (
            "Ask john_doe@example.com or _me_",
            '<a href="mailto:john_doe@example.com">john_doe@example.com</a> or <em>me',
        ),
        ("**动作：**你可以移动。", "<strong>动作：</strong>你可以"),
        ("次に**「反応」**を使う。*強い！*敵", "次に<strong>「反応」</strong>を使う。<em>強い！</em>敵"),
        ("**행동(Action)**을 한다", "<strong>행동(Action)</strong>을"),
        ("2 * 3 * 4 and a**(b)**c", "2 * 3 * 4 and a**(b)**c"),
        ("One\\newline\ntwo \\textbf{bold *word*}", "One<br />\ntwo <strong>bold <em>word</em></strong>"),
        ("\\section*{Arms}", '<h2 id="arms">Arms</h2>'),
        ("In C:\\Games\\end, $\\frac{1}{2}$", "In C:\\Games\\end, $\\frac{1}{2}$"),
        ("<div>Salt &amp; ale, AT&T</div>\n\n<div>R&D", "R&amp;D"),
        ("- [x] packed", 'type="checkbox" checked'),
        ("> [!WARNING]\n> Hot.", 'warning">\n<p class="admonition-title">Warning</p>\n<p>Hot.</p>'),
        ("> [!faq]- Why *so*?\n> Because.", '<details class="question">\n<summary>Why <em>so</em>?</summary>'),
        ("> [!lore]\n> > [!tip] Inner", 'tip">\n<p class="admonition-title">Inner</p>'),
        ("!!! Mind the step", '<p class="admonition-title">Mind the step</p>'),
        ("!!! md-overlay\n    Text", '<div class="admonition note">'),
        (
            "```ad-tip\ntitle: Lair\nicon: x\nTake 2d6\n```\nAfter",
            "Lair</p>\n<p>Take <ts-roll>2d6</ts-roll></p>\n</div>",
        ),
        ("````ad-tip\n```ad-note\nIn\n```\nOut\n````\nAfter", "<p>In</p>\n</div>\n<p>Out</p>\n</div>\n<p>After</p>"),
        ("````\n```ad-tip\nShown\n```\n````", "```ad-tip"),
        (":::tip Hint\nRun.\n:::\nAfter", "<p>Run.</p>\n</div>\n<p>After</p>"),
        ('{% hint style="danger" %}\nRun.\n{% endhint %}', "<p>Run.</p>\n</div>"),
        ('=== "Melee"\n    Swing.\n=== "Ranged"\n    Shoot.', "<summary>Ranged</summary>\n<p>Shoot.</p>"),
        ("A ==**big** one== %%secret%%.", "A <mark><strong>big</strong> one</mark> ."),
        ("%%\nsecret\n\nmore\n%%\nShown", "</h1>\n<p>Shown</p>"),
        ("Roll `dice: 2d6` or [[/r 1d4]]", "<ts-roll>2d6</ts-roll> or <ts-roll>1d4</ts-roll>"),
        ("A rule. ^my-id", '<p id="^my-id">A rule.</p>'),
        ("| a |\n|-|\n| b |\n^loot\n\nAfter", '<table id="^loot"'),
        ("| a |\n|-|\n| b |\n^loot\n\nAfter", "<td>b</td>\n</tr>\n</tbody>"),
        ("| Roll<br>1d4 | a |\n|-|-|\n| 1-2 | b |\n| 3\u200b-4 | c |", "<ts-roll-table"),
        ("Grows as x ^2", "x ^2"),
        ("## Rest\n{: #camp .no_toc }", '<h2 id="camp">Rest</h2>'),
        ("{: .note }\nCareful.", '<p class="ts-box">Careful.</p>'),
        ("1. TOC\n{:toc}\n\nText", "</h1>\n<p>Text</p>"),
        (
            "## **What’s this?** {#what’s-this?}\n\n## \n\nx",
            '<h2 id="what’s-this?"><strong>What’s this?</strong></h2>\n<p>x',
        ),
        ("Hit for 1d6 \\+ 2\\.", "<ts-roll>1d6 + 2</ts-roll>."),
        ("Note[^a]\n\n[^a]: Below.", '<li id="fn1">'),
        (BREW + "{{monster,frame\n## Toad\n**Speed** :: 10\n**Size** :: S\n}}\nOut", "10<br />\n<strong>Size"),
        (BREW + "{{note\n- a\n}}\nOut", "</ul>\n</div>\n<p>Out</p>"),
        (
            BREW + "{{wide\nA {{color:red,bold red {{x word}}}}.\n:\n\\column\n}}\n{{pageNumber,auto}}",
            "<p>A red word.</p>",
        ),
        (BREW + "##Tight\n```\n```\ntext", '<h2 id="tight">Tight</h2>\n<p>text</p>'),
        ("<div class='descriptive'>\n##### Box\n*Words*\n</div>", "<p><em>Words</em></p>\n</div>"),
        ("<details>\n<summary>More</summary>\n\n*Words*\n\n</details>", "<p><em>Words</em></p>\n</details>"),
        ("<name> takes <b>1d6</b><br>harm", "&lt;name&gt; takes <strong><ts-roll>1d6</ts-roll></strong><br />"),
        ("<b>never closed\n\nNext", "<p><strong>never closed</strong></p>\n<p>Next</p>"),
        ("</div></article>\n\nText", "</h1>\n<p>Text</p>"),
        ('<a name="old"></a>\n\n## New\n\n[x](#old)', '<a href="#old">x</a>'),
        ('<a name="new"></a>\n\n## New', '<h2 id="new">'),
        ('<h2 align="center">Big <i>one</i></h2>', 'id="big-one">Big <em>one</em></h2>'),
        ("<pre>1d6  <b>x</b></pre>", "<pre><code>1d6  x</code></pre>"),
        ("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", '<div class="ts-scroll" tabindex="0"><table'),
        ("<!-- a note -->\n\nText", "</h1>\n<p>Text</p>"),
        ("```\n\\page\n[[a]] {{b}} {: .c }\n```", "\\page\n[[a]] {{b}} {: .c }"),
    ],
)
def test_what_is_understood(tmp_path, source, html):
    book = page(tmp_path, source)
    assert html in book.html("index.md")
    assert book.faults == []


@pytest.mark.parametrize(
    ("source", "shown", "line", "kind"),
    [
        ("| a | b |\n|-|-|\n| one | two | three |", "two | three", 5, "table-row"),
        ("| a | b | c |\n|--|--|\n| one | two |", "| one | two |", 4, "table-row"),
        ("Text\n\n[^lost]: An orphan.", "An orphan.", 5, "footnote"),
        ("Text[^a]\n\n[^a]: First.\n[^a]: Second.", "Second.", 6, "footnote"),
        ("One\ntwo {% include map.html %}", "{% include map.html %}", 4, "template"),
        ("\\clearpage\n\nA rule.", "Title A rule.", 3, "left-out"),
        ("A rule.\n\\begin{multicols}{2}\nAnother.", "A rule. Another.", 4, "left-out"),
        ("A\nrule\\index{rules}.", "A rule.", 4, "left-out"),
        ("```{=latex}\n\\foo\n```\nA rule.", "Title A rule.", 3, "left-out"),
        ("+---+---+\n| a | b |\n|   +---+\n|   | c |\n+---+---+", "| c |", 3, "table-row"),
        ("{{#include other.md}}", "{{#include other.md}}", 3, "template"),
        ("A rule. <!-- never closed\n\nA note.", "Title A rule.", 3, "secret"),
        ("<script>\n\nA rule.", "A rule.", 3, "html"),
        ("<style>p { color: red }</style>\n\nA rule.", "Title A rule.", 3, "left-out"),
        ("<div>\n<iframe\n src='https://example.org/x'></iframe></div>", "https://example.org/x", 4, "left-out"),
        ("<form><button>Press</button>\n</form>", "Press", 3, "left-out"),
        ("A rule.\n\n[Fire]: burns", "A rule.", 5, "left-out"),
        ("See\n[the *moat*](moat.md).", "See the moat.", 4, "broken-link"),
        ("![A map](map.png)", "A map", 3, "broken-link"),
    ],
)
def test_what_is_not_understood_is_reported(tmp_path, source, shown, line, kind):
    book = page(tmp_path, source)
    assert shown in book.text("index.md")
    assert set(book.faults) == {("index.md", line, kind)}


@pytest.mark.parametrize(
    "table",
    [
        "<table>\n<tr><th>d4<th>Find\n<tr><td>1-2<td>Rat\n<tr><td>4<td>Bat\n</table>",
        "<table><caption>Finds (d4)</caption>\n<tbody>\n<tr><td><b>1–2</b><td><p>Rat</p></tr>\n<tr><td>4<td>Bat",
        "<table><tr><th colspan=2>Finds\n<tr><td>d4<td>Find\n<tr><td>1-2<td>Rat\n<tr><td>4<td>Bat</table>",
        "<table><tr><th>d4<th>Find\n<tr><td>1-2<td>Rat\n\n<tr><td>4<td>\n\n*Bat*\n\n</td></tr></table>",
        "<table><tr><th>d4<th colspan=2>Find\n<tr><td>1-2<td>Rat<td>Grey\n<tr><td>4<td colspan=2>Bat</table>",
        "<table><tr><th>d4<th>Find\n<tr><td rowspan=2>1-2<td>Rat<tr><td>Cat\n<tr><td>4<td>Bat</table>",
        "<table><tr><th colspan=3>Finds (d4)\n<tr><th>Roll<tr><td>1-2<td rowspan=9>Cave<td>Rat\n<tr><td>4<td>Bat",
        "| d4 | Find |\n|-|-|\n| 1-2<sup>1</sup> | Rat |\n| 4[^a] | Bat |\n\n[^a]: Rare.",
    ],
)
def test_an_html_table_rolls_and_is_checked(tmp_path, table):
    book = page(tmp_path, table)
    assert "<ts-roll-table" in book.html("index.md")
    assert "Rat" in book.text("index.md")
    assert "Bat" in book.text("index.md")
    assert [fault for fault in book.faults if fault[1] in (5, 6)] == book.faults
    assert [kind for _, _, kind in book.faults] == ["roll-gap"]


def test_spans_cannot_claim_a_huge_grid(tmp_path):
    book = page(tmp_path, "<table><tr><th>d4<th>Find" + "<tr><td>1<td colspan=999999 rowspan=999999>Rat" * 500)
    assert "<ts-roll-table" not in book.html("index.md")
    assert book.text("index.md").count("Rat") == 500


ACTIVE = re.compile(
    r"<(?:script|style|iframe|object|embed|form|svg|math|base|meta|link)"
    r'|<[^>]*\s(?:on\w+|style|srcset)="[^"]*"(?:\s[\w-]+="[^"]*")*\s?/?>|(?:href|src)="\s*(?:javascript|data|vbscript):|src="(?:https?:)?//',
    re.IGNORECASE,
)
SCRIPTED = [
    "<script>go()</script>",
    "x <script>go()</script>",
    "<img src=x onerror=go()>",
    '<div\n\nonclick="go()">x</div>',
    '<div title="\n\n*a*\n\n" onclick="go()">',
    "<scr<script></script>ipt>go()</script>",
    "[x](javascript:go())",
    "[x](JaVa&#x53;cript:go())",
    "<javascript:go()>",
    '<a href="java\tscript:go()">x</a>',
    '<a href=" data:text/html,go()">x</a>',
    "[x](data:text/html,go())",
    "![x](data:text/html,go())",
    '[x](#title){: onclick="go()" style="top:0" href="javascript:go()" }',
    'Text\n{: onclick="go()" }',
    '## Head {onclick="go()"}',
    '## Head {#a"onclick="go()"}',
    '!!! note" onclick="go()',
    "<svg onload=go()><a href=javascript:go()>x</a></svg>",
    "<math><mtext><table><mglyph><style><img src=x onerror=go()>",
    '<iframe src="javascript:go()"></iframe>',
    '<p style="background:url(https://example.org/x)">x</p>',
    "![x](https://example.org/x.png)",
    "![x](//example.org/x.png)",
    '<img src="\\\\example.org/x.png" srcset="https://example.org/y.png 2x">',
    "[[javascript:go()|x]]",
    '```js onclick=go()"><script>\nx\n```',
]


@pytest.mark.parametrize("source", SCRIPTED)
def test_nothing_in_a_plain_book_runs_or_calls_out(tmp_path, source):
    book = page(tmp_path, f"{source}\n\nAfterwards.")
    assert not ACTIVE.search(book.html("index.md"))
    assert "Afterwards." in book.text("index.md")


PIECES = [
    *("\n", "\n\n", " ", "    ", "> ", "- ", "# ", "|", "|-|-|", "*", "`", "[", "]", "(a)", "![", "[[", "]]", '"'),
    *("<div>", "</div>", "<b>", "<a href=a>", "</a>", "<table>", "<td>", "<tr>", "</table>", "<h2>", "<p>", "<pre>"),
    *(
        "<",
        ">",
        "<!--",
        "-->",
        "{{note",
        "}}",
        "\\page",
        ":::",
        "::: tip",
        "{: #a }",
        "^abc",
        "[^a]",
        "[^a]: ",
        "[!tip]",
    ),
    *("!!! a", '=== "a"', "==", "%%", "---", "1d6", "word", "![[index]]", "![[#^abc]]", *SCRIPTED),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_mixture_gives_balanced_harmless_html(tmp_path_factory, pieces):
    root = tmp_path_factory.getbasetemp() / "mixture"
    html = read_files(root, {"index.md": "".join(pieces).encode()}).html("index.md")
    assert not ACTIVE.search(html)
    opened = []
    for slash, tag in re.findall(r"<(/?)([\w-]+)", html):
        if slash:
            assert opened.pop() == tag
        elif tag not in ("br", "hr", "img", "input"):
            opened.append(tag)
    assert not opened


@pytest.mark.parametrize(
    "source",
    [
        ">" * 5_000 + " deep",
        "- " * 5_000 + "deep",
        "<div>" * 50_000,
        "<b>" * 5_000,
        "::: tip\n" * 5_000,
        "".join(f'{"    " * depth}=== "a"\n' for depth in range(80)),
    ],
    ids=["quotes", "lists", "divs", "bold", "boxes", "tabs"],
)
def test_nesting_past_the_limit_is_refused_with_its_line(tmp_path, source):
    with pytest.raises(BuildError, match=r"index.md:\d+: this is nested too deeply"):
        page(tmp_path, source)


def test_nesting_at_the_limit_loses_nothing(tmp_path):
    assert "deep" in page(tmp_path, "- " * 32 + "deep").text("index.md")


def test_a_project_keeps_its_own_html_and_materials_markup(tmp_path):
    source = """
        # Keep

        [Go](#cards){ .md-button }

        <div class="grid cards" id="cards" markdown>
        - *One*
        </div>

        ???+ custom "Fold"
            Inside

        <table><tr><th>d4<th>Find<tr><td>1-2<td>Rat<tr><td>3-4<td>Bat</table>
    """
    site = read(project(tmp_path, {"index.md": source}))
    html = site.pages["keep/index.md"].html
    assert site.faults == []
    for expected in (
        'class="md-button"',
        'class="grid cards"',
        "<em>One</em>",
        '<details class="custom" open',
        "<ts-roll-t",
    ):
        assert expected in html
