"""These helpers run `tableside import`, and read what it wrote."""

import re
from itertools import count
from textwrap import dedent

from site_build.command import main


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
