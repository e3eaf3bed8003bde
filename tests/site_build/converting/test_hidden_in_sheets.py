import pytest
from openpyxl import Workbook
from openpyxl.formatting.rule import CellIsRule, FormulaRule, Rule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat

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


WHITE = Font(color="FFFFFF")
BLANK = DifferentialStyle(numFmt=NumberFormat(170, ";;;"))


@pytest.mark.parametrize(
    ("rule", "cells", "is_doubted"),
    [
        (FormulaRule(["$H$1=0"], font=WHITE), ["zqa", "zqb"], True),
        (Rule("expression", formula=["$H$1=0"], dxf=BLANK), ["zqa", "zqb"], True),
        (FormulaRule(["$H$1=0"], fill=PatternFill(bgColor="FF000000")), ["zqa", "zqb"], True),
        (FormulaRule(["TRUE"], font=Font(color=Color(theme=0))), ["zqa", "zqb"], False),
        (FormulaRule(["FALSE"], font=WHITE), ["puba", "pubb"], False),
        (FormulaRule(["$H$1=0"], font=WHITE, fill=PatternFill(bgColor="990000")), ["puba", "pubb"], False),
        (FormulaRule(["$H$1=0"], font=Font(color=Color(theme=0, tint=-0.5))), ["puba", "pubb"], False),
        (CellIsRule("equal", ['"ZQA"'], font=WHITE), ["zqa", "pubb"], False),
        (CellIsRule("between", ["1", "9"], font=WHITE), ["puba", "pubb"], False),
        (Rule("containsText", text="qb", dxf=BLANK), ["puba", "zqb"], False),
        (Rule("containsErrors", dxf=BLANK), ["puba", "pubb"], False),
    ],
)
def test_conditional_formats(tmp_path, rule, cells, is_doubted):
    workbook = Workbook()
    for row in (["pubname", "pubjob"], ["pubann", cells[0]], ["pubbob", cells[1]], ["pubcat", "pubcook"]):
        workbook.active.append(row)
    workbook.active.conditional_formatting.add("B2:B3", rule)
    book = saved(workbook, tmp_path)
    book.assert_hides(" ".join(cell for row in workbook.active.values for cell in row))
    assert ("A conditional format may hide a cell" in book.doubts) == is_doubted


def test_white_words_are_hidden_unless_a_conditional_format_fills_their_own_cell(tmp_path):
    workbook = Workbook()
    sheet = workbook.active
    for row in (["pubname", "pubjob"], ["pubann", "zqspy"]):
        sheet.append(row)
    sheet["A1"].font = sheet["B2"].font = WHITE
    sheet.conditional_formatting.add("A1", FormulaRule(["TRUE"], fill=PatternFill(bgColor="FF000000")))
    saved(workbook, tmp_path).assert_hides("pubname pubjob pubann zqspy")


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
