from datetime import datetime

from openpyxl import Workbook

from tests.imported import Imported, imported


def test_a_csv_joins_the_book_as_a_table_named_for_its_file(tmp_path):
    (tmp_path / "arms.csv").write_bytes(b"Price list;;\r\n\r\nName;Damage;Cost\r\nP\xe9ke;1d10;1,200\r\n")
    (tmp_path / "rules.txt").write_text("The Keep\n\nHold the gate.\n")
    book = Imported(tmp_path / "arms.csv", tmp_path / "rules.txt")
    assert list(book.pages) == ["index.md", "01-arms.md"]
    assert book.blocks[2:4] == ["# Arms", "Price list"]
    assert book.tables == [["Name|Damage|Cost", "Péke|1d10|1,200"]]


def test_a_cell_stays_text(tmp_path):
    assert "| \\<b>\\*x\\* \\| y | =1+1 |" in imported(tmp_path, "a.csv", "A,B\n<b>*x* | y,=1+1\n").text


def test_a_workbook_shows_what_its_formats_show_and_doubts_the_rest(tmp_path):
    workbook = Workbook()
    workbook.active.title = "Arms"
    workbook.active.append(["Roll", "Chance", "Bonus", "Cost", "Sum", "Range"])
    workbook.active.append([5, 0.15, 2, 0.1 + 0.2, "=A2+1", datetime(2026, 1, 2)])
    for cell, format in zip(workbook.active[2], ["00", "0%", "+0;-0", '0.0" gp"'], strict=False):
        cell.number_format = format
    workbook.create_sheet("Foes").append(["Name", "Hits"])
    workbook.save(tmp_path / "a.xlsx")
    book = Imported(tmp_path / "a.xlsx")
    assert book.headings == ["# Arms", "# Foes"]
    assert book.tables[0][1] == "05|15%|+2|0.3 gp||2026-01-02"
    for doubt in ("row 2: A formula has no saved result", "row 2: A cell holds a date"):
        assert doubt in book.doubts


def test_fractions_places_and_currency_are_as_the_sheet_shows_them(tmp_path):
    workbook = Workbook()
    workbook.active.append(list("abcde"))
    workbook.active.append([4 / 3, 2 / 3, 1500, 1 / 3, 2.5])
    for cell, format in zip(workbook.active[2], ["# ?/?", "0.00", "[$£-809]#,##0", "0.0%", "0"], strict=True):
        cell.number_format = format
    workbook.save(tmp_path / "a.xlsx")
    assert Imported(tmp_path / "a.xlsx").tables[0][1] == "1 1/3|0.67|£1,500|33.3%|2.5"


def test_a_second_table_on_a_sheet(tmp_path):
    book = imported(tmp_path, "a.csv", "Item,Cost,Weight\nRope,1,2\n\nLamp,2,1\n\nd4,Mood\n1,Sad\n2-4,Glad\n")
    assert book.tables == [["Item|Cost|Weight", "Rope|1|2", "Lamp|2|1"], ["d4|Mood", "1|Sad", "2-4|Glad"]]
    assert "row 6" in book.doubts
