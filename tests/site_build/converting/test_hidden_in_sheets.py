import pytest
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

from site_build.converting.sheets.cell_formats import hides
from tests.imported import Imported


def saved(workbook, folder):
    workbook.save(folder / "a.xlsx")
    return Imported(folder / "a.xlsx")


def test_rows_columns_and_cells(tmp_path):
    workbook = Workbook()
    sheet = workbook.active
    hidden = {*(f"{column}{row}" for column in "CDEF" for row in range(1, 9)), "A7", "B7", "G7"}
    hidden |= {f"{column}{row}" for column in "ABG" for row in (3, 4, 5)}
    for name in (f"{column}{row}" for column in "ABCDEFG" for row in range(1, 9)):
        sheet[name] = f"zq{name}" if name in hidden else f"pub{name}"
    sheet.column_dimensions.group("C", "E", hidden=True)
    sheet.column_dimensions["F"].width = 0.01
    sheet.row_dimensions.group(3, 4, hidden=True)
    sheet.row_dimensions[5].height = 0.1
    sheet["A7"].number_format = ";;;"
    sheet["B7"].font = sheet["A1"].font = Font(color="FFFFFF")
    sheet["G7"].font = Font(color="202020")
    sheet["G7"].fill = sheet["A1"].fill = PatternFill("solid", fgColor="202020")
    book = saved(workbook, tmp_path)
    book.assert_hides(" ".join(cell for row in sheet.values for cell in row))
    assert len(book.tables) == 1


def test_a_hidden_first_row_is_not_the_head(tmp_path):
    workbook = Workbook()
    for row in (["zqkey", "zqvalue"], ["Name", "Job"], ["Ann", "Cook"]):
        workbook.active.append(row)
    workbook.active.row_dimensions[1].hidden = True
    book = saved(workbook, tmp_path)
    book.assert_hides("zqkey zqvalue")
    assert book.tables == [["Name|Job", "Ann|Cook"]]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_hidden_sheet_is_a_draft(tmp_path, state, place):
    workbook = Workbook()
    workbook.active.append(["pubname", "pubjob"])
    workbook.create_sheet("pubfoes").append(["pubwolf", "pubbear"])
    plot = workbook.create_sheet("zqplot", place)
    plot.append(["zqbutler", "=1+1"])
    plot.sheet_state = state
    book = saved(workbook, tmp_path)
    book.assert_hides("pubname pubjob pubfoes pubwolf zqplot zqbutler")
    assert book.pages[f"0{place + 1}-secret.md"].startswith("---\ndraft: true\n---\n\n# zqplot\n")


@pytest.mark.parametrize(
    ("format", "hidden"),
    [
        (";;;", [5, -5, 0, "a"]),
        ('"";"";"";""', [5, -5, 0, "a"]),
        (";;", [5, -5, 0]),
        ("0;;;", [-5, 0, "a"]),
        ("0;-0;;@", [0]),
        ('"???";"???";"???";"???"', [5, -5, "a"]),
        ("[Red];[Red];[Red];[Red]", [5, -5, 0, "a"]),
        ('[>3]"";General', [5]),
        ('0;-0;"-"', []),
        ('0" a;b;c;"', []),
        ('_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', []),
        ("[h]:mm", []),
        ("@", []),
    ],
)
def test_which_values_a_format_hides(format, hidden):
    assert [value for value in (5, -5, 0, "a") if hides(value, format)] == hidden
