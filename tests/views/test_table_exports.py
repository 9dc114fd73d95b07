"""A table for a spreadsheet, for Word, as Markdown and as LaTeX."""

import csv
import io
import re
from base64 import b64decode
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest
from pages import soup

import metrics_core
from metrics_core.cli import main
from metrics_core.formula.numbers import Rounding, percent_text, result_text
from metrics_core.views.components import Cell, Table, cells
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.exports.files import exported
from metrics_core.views.exports.latex_source import latex_source
from metrics_core.views.exports.options import Options
from metrics_core.views.formats.evidence_text import p_text
from metrics_core.views.translator import translator

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
AUC = Cell("0.731", "[0.630, 0.833]", bounds=("0.630", "0.833"))
GAP = Cell("+0.119", "[-0.049, 0.288]", bounds=("-0.049", "0.288"))
MARKERS = Table(
    "Markers",
    [[Cell("Marker"), Cell("AUC", "95% interval"), Cell("p", "vs s100b")]],
    [[Cell("s100b"), AUC, Cell("< 0.001")], [Cell("ndka"), Cell("undefined", "—"), Cell("0.164")]],
    notes=["113 rows", "s100b: p is adjusted by Holm's method."],
)


def grid(head, *body, title="Title", notes=()):
    return Table(title, [cells(*head)], [cells(*row) for row in body], notes=notes)


def estimates(rows, columns):
    head = [Cell("Group"), *(Cell(f"Specificity {n}", "95% interval") for n in range(columns))]
    return Table("Title", [head], [[Cell(f"site {n}"), *[GAP] * columns] for n in range(rows)])


def file(table, format, language="en", **options):
    answer = exported(lambda _: table, format, Options(**options), translator(language))
    return answer.get("html") or answer.get("text") or io.BytesIO(b64decode(answer["base64"]))


def csv_rows(table, **options):
    return list(csv.reader(io.StringIO(file(table, "csv", **options).removeprefix("\ufeff"))))


def word_body(table, language="en"):
    with ZipFile(file(table, "docx", language)) as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    return parts["word/document.xml"][0]


def test_the_matrix_holds_bare_counts():
    table = matrix_table(metrics_core.counts(tp=1200, fp=4, fn=2, tn=8).counts, translator("en"))
    assert csv_rows(table)[1] == ["Actual positive", "1200", "2", "1202"]
    assert "| Actual positive | 1,200 | 2 | 1,202 |" in file(table, "markdown")
    assert r"Actual negative & 4 & 8 & 12 \\" in file(table, "latex")


def test_negative_numbers_stay_numbers_and_names_keep_their_spelling():
    table = grid(["a", "b"], ["1,000", "−1,234.5"], ["-1", "-2"])
    assert csv_rows(table)[1:] == [["1,000", "-1234.5"], ["-1", "-2"]]
    assert r"$-$1 & $-$2 \\" in file(table, "latex")


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+x", "@SUM(A1)", "＝1"])
def test_no_text_becomes_a_formula(name):
    table = grid([name, name], [name, name], title=name, notes=[name])
    assert csv_rows(table) == [*[[f"'{name}"] * 2] * 2, [], [f"'{name}"]]
    assert f">{name}" not in file(table, "word")
    sheet = openpyxl.load_workbook(file(table, "xlsx")).active
    written = [(cell.value, cell.data_type) for row in sheet for cell in row if cell.value]
    assert written == [(name, "s")] * 6


def test_a_spreadsheet_has_a_cell_for_each_number_and_then_the_notes():
    assert csv_rows(MARKERS) == [
        ["Marker", "AUC", "AUC 95% CI, low", "AUC 95% CI, high", "p (vs s100b)"],
        ["s100b", "0.731", "0.630", "0.833", "< 0.001"],
        ["ndka", "undefined", "", "", "0.164"],
        [],
        *([note] for note in MARKERS.notes),
    ]
    alone = Cell("[0.630, 0.833]", "DeLong", bounds=AUC.bounds)
    table = Table("", [cells("Model", "CI", "F1")], [[Cell("a"), alone, Cell("0.8", "± 0.02")]])
    assert csv_rows(table) == [
        ["Model", "CI, low", "CI, high", "Method", "F1, mean", "F1, SD"],
        ["a", "0.630", "0.833", "DeLong", "0.8", "0.02"],
    ]
    assert "| a | 0.630–0.833 (DeLong) | 0.8 ± 0.02 |" in file(table, "markdown")


def test_a_workbook_holds_numbers_as_numbers_and_codes_as_text():
    texts = ["0.630", "−1,234", "66.7%", "1.20e-5", "007", "110101199003077758", "#N/A", "a\x01"]
    table = grid(["name", *"abcdefgh"], ["1", *texts], title="a/b: [c]" * 9, notes=["A note."])
    sheet = openpyxl.load_workbook(file(table, "xlsx")).active
    assert [cell.value for cell in sheet[2]] == ["1", 0.63, -1234, 0.667, 1.2e-5, *texts[4:7], "a�"]
    assert [cell.number_format for cell in sheet[2][1:5]] == ["0.000", "0", "0.0%", "0.00E+00"]
    assert (sheet["H2"].data_type, sheet["A5"].value) == ("s", "A note.")


@pytest.mark.parametrize(
    ("language", "ends", "signed", "notes"),
    [
        ("en", "0.630–0.833", "−0.049 to 0.288", "Note. 113 rows. s100b"),
        ("zh", "0.630～0.833", "−0.049～0.288", "注：113 rows。s100b"),
    ],
)
def test_every_document_sets_intervals_and_notes_as_journals_do(language, ends, signed, notes):
    shown = [
        "".join(word_body(MARKERS, language).itertext()),
        soup(file(MARKERS, "word", language)).text,
        file(MARKERS, "markdown", language),
    ]
    for text in shown:
        assert f"0.731 ({ends})" in text and notes in text and "(—)" not in text
    assert latex_source(notes) in file(MARKERS, "latex", language)
    assert f"+0.119 ({signed})" in file(estimates(1, 1), "markdown", language)


def test_a_new_name_reaches_the_headings_and_notes_and_a_blank_note_goes():
    head, first, _, _, note = csv_rows(MARKERS, texts={"name:s100b": "S100β", "note:113 rows": ""})
    assert (head[-1], first[0]) == ("p (vs S100β)", "S100β")
    assert note == ["S100β: p is adjusted by Holm's method."]


def test_words_table_has_three_lines_and_a_head_that_repeats():
    (table,) = word_body(MARKERS).iter(f"{W}tbl")
    assert [rule.tag for rule in table.find(f".//{W}tblBorders")] == [f"{W}top", f"{W}bottom"]
    rows = table.findall(f"{W}tr")
    assert [len(row.findall(f".//{W}tcBorders/{W}bottom")) for row in rows] == [3, 0, 0]
    assert [len(row.findall(f".//{W}tblHeader")) for row in rows] == [1, 0, 0]
    pasted = [row.select_one("th, td")["style"] for row in soup(file(MARKERS, "word")).select("tr")]
    assert [style.count("solid") for style in pasted] == [2, 0, 1]


@pytest.mark.parametrize(("columns", "sideways", "tables"), [(3, 0, 1), (7, 1, 1), (12, 1, 2)])
def test_a_wide_table_for_word_turns_the_page_and_then_divides(columns, sideways, tables):
    body = word_body(estimates(2, columns))
    size = body.find(f".//{W}pgSz")
    assert (size.get(f"{W}orient") == "landscape", len(body.findall(f"{W}tbl"))) == (
        sideways,
        tables,
    )
    for widths in body.iter(f"{W}tblGrid"):
        assert sum(int(one.get(f"{W}w")) for one in widths) <= int(size.get(f"{W}w")) - 2 * 1134
    assert "".join(body.itertext()).count("+0.119") == 2 * columns


@pytest.mark.parametrize(("rows", "columns"), [(2, 3), (2, 12), (80, 4)])
def test_wide_and_long_latex_stays_within_the_page_of_an_article(rows, columns):
    latex = file(estimates(rows, columns), "latex")
    gap = 2 * float(re.search(r"tabcolsep}{([\d.]+)pt", latex)[1])
    layouts = re.findall(r"begin{(?:tabular|longtable)}(.*)", latex)
    widths = [list(map(float, re.findall(r"p{([\d.]+)pt}", one))) for one in layouts]
    assert all(0 < sum(one) + gap * len(one) <= 345 for one in widths)
    assert (latex.count("+0.119"), latex.count("site 0")) == (rows * columns, len(layouts))
    assert ("longtable" in latex.splitlines()[0]) == (r"\endhead" in latex) == (rows == 80)


def test_latex_spells_out_what_pdflatex_cannot_read():
    names = "IFN-λ, stage Ⅲ, CD4⁺, µg, Zürich, ☃"
    assert latex_source(names) == (
        r"IFN-$\lambda$, stage III, CD4\textsuperscript{+}, $\mu$g, Z\"{u}rich, {[}U+2603]"
    )
    english, chinese = (file(grid([name], [name]), "tex") for name in (names, "Ⅲ期"))
    assert english.isascii() and english.startswith("% !TeX program = pdflatex")
    assert "xelatex" in chinese and r"\usepackage{ctex}" in chinese and "III期" in chinese


def test_only_columns_of_figures_are_flush_right():
    table = grid(["a", "b", "c"], ["F1", "0.5", "Wilson"])
    assert r"\begin{tabular}{lrl}" in file(table, "latex")
    assert "| :-- | --: | :-- |" in file(table, "markdown")


def test_text_stays_text():
    table = grid(["a", "b"], [r"[x]\input{y}", "<b>|_50%&"])
    assert r"{[}x]\textbackslash{}input\{y\} & $<$b$>$$|$\_50\%\& \\" in file(table, "latex")
    assert r"| \[x\]\\input{y} | \<b\>\|\_50%\& |" in file(table, "markdown")
    assert ">&lt;b&gt;|_50%&amp;<" in file(table, "word")
    assert "<b>|_50%&" in word_body(table).itertext()


def test_spans_keep_the_columns_in_line():
    head = [[Cell(), Cell("Predicted", span=4)], cells("Truth", "a", "b", "c", "d")]
    table = Table("Matrix", head, [[Cell("x"), Cell("1"), Cell("5", "50%"), Cell("empty", span=2)]])
    assert csv_rows(table) == [
        ["Truth \\ Predicted", "a", "b", "c", "d"],
        ["x", "1", "5 (50%)", "empty", ""],
    ]
    assert r" & \multicolumn{4}{c}{Predicted} \\" in file(table, "latex")
    assert r"x & 1 & 5 (50\%) & \multicolumn{2}{c}{empty} \\" in file(table, "latex")
    assert [one.get(f"{W}val") for one in word_body(table).iter(f"{W}gridSpan")] == ["4", "2"]


def test_the_command_writes_its_table_in_the_format_of_the_suffix(tmp_path, capsys):
    def written(name, rows="1,0.91234\n0,0.5\n1,0.4\n1,0.3\n"):
        (tmp_path / "in.csv").write_text(f"label,score\n{rows}")
        return main(["binary", str(tmp_path / "in.csv"), "--table", str(tmp_path / name)])

    assert [written(f"t.{suffix}") for suffix in ("txt", "XLSX", "md", "tex", "docx")] == [0] * 5
    assert (tmp_path / "t.txt").read_text().startswith("threshold,")
    head, _, first, *_ = openpyxl.load_workbook(tmp_path / "t.XLSX").active.values
    assert (first[0], first[head.index("recall")]) == (0.91234, pytest.approx(1 / 3, abs=1e-15))
    assert re.search(r"\| 0.91234 \|.*\| 0.3333 \|", (tmp_path / "t.md").read_text())
    assert r"\end{document}" in (tmp_path / "t.tex").read_text()
    before = (tmp_path / "t.docx").read_bytes()
    assert written("t.docx", "".join(f"{n % 2},{n}\n" for n in range(5000))) == 2
    assert "at most 5000" in capsys.readouterr().err
    assert (tmp_path / "t.docx").read_bytes() == before


def test_fewer_decimals_are_rounded_from_the_value_and_hide_nothing():
    with Rounding(3):
        assert [result_text(x) for x in (0.73149, 0.0003, 0)] == ["0.731", "0.0003", "0.000"]
        assert [p_text(p) for p in (0.0003, 0.001, 0.0496)] == ["< 0.001", "= 0.001", "= 0.0496"]
    with Rounding(2):
        assert (p_text(0.0272), percent_text(2 / 3)) == ("= 0.027", "67%")
    assert (result_text(0.73149), p_text(0.0001), p_text(1e-5)) == (
        "0.7315",
        "= 0.0001",
        "< 0.0001",
    )
