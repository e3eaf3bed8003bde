"""These helpers run `tableside import`, and read what it wrote."""

import re
from itertools import count
from textwrap import dedent

from site_build.command import main
from site_build.pages.parser import parse


class Imported:
    def __init__(self, *files):
        self.folder = next(out for n in count() if not (out := files[0].with_name(f"book-{n}")).exists())
        assert main(["import", *map(str, files), "--out", str(self.folder)]) == 0
        paths = sorted(self.folder.rglob("*.md"), key=lambda path: (path != self.folder / "index.md", path))
        self.pages = {path.relative_to(self.folder).as_posix(): path.read_text("utf-8") for path in paths}
        self.text = "\n".join(re.sub(r"\A---\n.*?\n---\n+", "", page, flags=re.DOTALL) for page in self.pages.values())
        self.blocks = self.text.strip().split("\n\n")
        self.doubts = (self.folder / "doubts.txt").read_text("utf-8")
        assert "words are there, and none was added" in self.doubts, self.doubts

    @property
    def headings(self):
        return [block for block in self.blocks if block.startswith("#")]

    @property
    def tables(self):
        """Return each table as its rows, with the cells of a row between bars."""
        tables = (block.split("\n") for block in self.blocks if block.startswith("|"))
        return [
            ["|".join(cell.strip() for cell in row[1:-1].split("|")) for row in (head, *rows)]
            for head, _, *rows in tables
        ]

    def words(self, *, drafts):
        """Return the words of the players' edition or the GM's, as the site's parser reads them."""
        pages = (page for page in self.pages.values() if drafts or "\ndraft: true\n" not in page)
        tokens = (token for page in pages for token in parse(page, {"plain": True, "drafts": drafts}))
        leaves = (leaf for token in tokens if token.type != "front_matter" for leaf in token.children or [token])
        return set(re.findall(r"\w+", " ".join(f"{leaf.content} {leaf.attrs.get('src', '')}" for leaf in leaves)))

    def assert_hides(self, source):
        """Check that of the words in `source`, players get all that start with `pub` and none that start with `zq`."""
        hidden, public = (set(re.findall(rf"{start}\w+", source)) for start in ("zq", "pub"))
        for_players = self.words(drafts=False)
        assert hidden | public <= self.words(drafts=True), self.text
        assert public <= for_players, self.text
        assert "zq" not in " ".join([*for_players, *self.pages, self.doubts]).lower(), self.text
        assert ("hidden in the source" in self.doubts) == bool(hidden)


def imported(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
    return Imported(folder / name)


def refusal(file, capsys):
    out = file.with_name("refused")
    assert main(["import", str(file), "--out", str(out)]) == 1
    assert not out.exists()
    said = capsys.readouterr().err
    assert file.name in said
    return said
