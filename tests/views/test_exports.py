"""The printers of tables, cards and figures."""

import csv
import io
import struct
import zlib
from xml.etree import ElementTree

import pytest

import metrics_core
from metrics_core.formula.latex import latex_text
from metrics_core.formula.numbers import Rounding, percent_text, result_text
from metrics_core.views.components import Caption, Card, Cell, Drawing, Figure, Key, Table, cells
from metrics_core.views.components.figure import path_mark, text_mark
from metrics_core.views.components.forest import Estimate, forest
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.formats import tables
from metrics_core.views.formats.cards import card_latex, card_text
from metrics_core.views.formats.evidence_text import p_text
from metrics_core.views.formats.png import with_resolution
from metrics_core.views.formats.svg import svg_file
from metrics_core.views.resources import read_messages
from metrics_core.views.translator import translator

T = translator("en")
LABELS, SCORES = [1, 0, 1, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.35, 0.3, 0.1, 0.6]


def grid(head, *body, title="Title"):
    return Table(title, [cells(*head)], [cells(*row) for row in body])


def csv_rows(found):
    return list(csv.reader(io.StringIO(tables.as_csv(found, T).removeprefix("\ufeff"))))


def test_the_matrix_holds_bare_counts():
    counts = metrics_core.counts(tp=1200, fp=4, fn=2, tn=8).counts
    found = matrix_table(counts, T)
    assert csv_rows(found)[1] == ["Actual positive", "1200", "2", "1202"]
    assert "| Actual positive | 1,200 | 2 | 1,202 |" in tables.as_markdown(found, T)
    assert r"Actual negative & 4 & 8 & 12 \\" in tables.as_latex(found, T)


def test_negative_numbers_stay_numbers_and_names_keep_their_spelling():
    found = grid(["a", "b"], ["1,000", "−1,234.5"], ["-1", "-2"])
    assert csv_rows(found)[1:] == [["1,000", "-1234.5"], ["-1", "-2"]]
    assert r"$-$1 & $-$2 \\" in tables.as_latex(found, T)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1"])
def test_no_cell_becomes_a_formula(name):
    found = grid([name, name], [name, name], title=name)
    assert csv_rows(found) == [[f"'{name}"] * 2] * 2
    assert tables.as_tabbed(found, T) == f"'{name}\t'{name}\n" * 2
    assert f">{name}<" not in tables.as_word(found, T)


def test_an_interval_is_three_numbers_in_csv_and_one_cell_elsewhere():
    gap = Cell("+0.1194", "[-0.0489, 0.2877]", bounds=("-0.0489", "0.2877"))
    found = Table("Title", [cells("Metric", "Gap")], [[Cell("AUC"), gap], cells("AP", "undefined")])
    assert csv_rows(found) == [
        ["Metric", "Gap", "Gap, low", "Gap, high"],
        ["AUC", "+0.1194", "-0.0489", "0.2877"],
        ["AP", "undefined", "", ""],
    ]
    assert ">+0.1194 [-0.0489, 0.2877]<" in tables.as_word(found, T)
    assert "+0.1194 {[}$-$0.0489, 0.2877]" in tables.as_latex(found, T)


def test_only_columns_of_figures_are_flush_right():
    found = grid(["a", "b", "c"], ["F1", "0.5", "Wilson"])
    assert r"\begin{tabular}{lrl}" in tables.as_latex(found, T)
    assert "| :-- | --: | :-- |" in tables.as_markdown(found, T)
    assert '<td align="left">Wilson' in tables.as_word(found, T)


def test_text_stays_text():
    found = grid(["a", "b"], [r"[x]\input{y}", "<b>|_50%&"])
    assert r"{[}x]\textbackslash{}input\{y\} & $<$b$>$$|$\_50\%\& \\" in tables.as_latex(found, T)
    assert r"| \[x\]\\input{y} | \<b\>\|\_50%\& |" in tables.as_markdown(found, T)
    assert ">&lt;b&gt;|_50%&amp;<" in tables.as_word(found, T)


def test_spans_keep_the_columns_in_line():
    head = [[Cell(), Cell("Predicted", span=4)], cells("Truth", "a", "b", "c", "d")]
    row = [Cell("x"), Cell("1"), Cell("0.5", "0.4 – 0.6"), Cell("empty", span=2)]
    found = Table("Matrix", head, [row])
    assert csv_rows(found) == [
        ["Truth \\ Predicted", "a", "b", "c", "d"],
        ["x", "1", "0.5 (0.4 – 0.6)", "empty", ""],
    ]
    assert r" & \multicolumn{4}{c}{Predicted} \\" in tables.as_latex(found, T)
    assert r"x & 1 & 0.5 (0.4 -- 0.6) & \multicolumn{2}{c}{empty} \\" in tables.as_latex(found, T)


@pytest.mark.parametrize(
    "evaluation",
    [
        metrics_core.binary(LABELS, SCORES, cost_fn=5, cost_fp=1, prevalence=0.01),
        metrics_core.regression([30, 25, -40, 3e-5], [31, 24, 42, 2e-7], tolerance=1, scale=2),
        metrics_core.multiclass(list("aabbcc"), list("abbbca")),
        metrics_core.ranking([1, 0, 2, 1], [4, 3, 2, 1], k=3),
    ],
    ids=["binary", "regression", "multiclass", "ranking"],
)
def test_a_cards_text_is_the_equation_that_the_terminal_prints(evaluation):
    for result in evaluation.metrics.values():
        assert card_text(Card(result._result), T).splitlines()[2] == repr(result)


def test_a_card_as_latex():
    result = metrics_core.counts(tp=6, fp=4, fn=2, tn=8).precision
    assert card_latex(Card(result._result), T).splitlines()[1:] == [
        r"\begin{align*}",
        r"\text{Precision} &= \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}} \\",
        r"&= \frac{6}{6 + 4} \\",
        r"&= \frac{6}{10} \\",
        "&= 0.6000",
        r"\end{align*}",
    ]


def test_an_undefined_card_says_why():
    card = Card(metrics_core.counts(tp=0, fp=0, fn=2, tn=8).precision._result)
    assert "= 0 / 0 = undefined\nTP + FP = 0: nothing was predicted" in card_text(card, T)
    assert "&= \\text{undefined}\n\\end{align*}\nTP + FP = 0" in card_latex(card, T)


def test_a_figure_is_plain_svg_whatever_its_words():
    words_of_a_user = '<script>&"\x01'
    marks = [path_mark("M0 0L9 9", "curve"), text_mark(1, 1, "a < b")]
    chart = Drawing(marks, 200, 100, description=words_of_a_user, readings='[[1,2,"line 7"]]')
    key = Key("reference", "long " * 30)
    svg, pixels = svg_file(Figure(Caption(words_of_a_user), [chart], [key]), T)
    root = ElementTree.fromstring(svg)
    texts = [text.text for text in root.findall(".//{*}text")]
    assert texts[:2] == ['<script>&"\ufffd', "a < b"]
    assert " ".join(texts[2:]).split() == ["long"] * 30
    assert len(texts[2:]) > 1
    curve = {"d": "M0 0L9 9", "stroke": "#17548f", "stroke-width": "2"}
    assert root.find(".//{*}path").attrib == curve | {"stroke-linejoin": "round"}
    assert "line 7" not in svg
    assert pixels[0] == pytest.approx(300 * float(root.get("width").removesuffix("in")), abs=1)


def test_a_png_gets_exactly_one_resolution():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    start, end = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", bytes(13)), chunk(b"IEND", b"")
    marked = start + chunk(b"pHYs", struct.pack(">IIB", 11811, 11811, 1)) + end
    assert with_resolution(start + end, 300) == marked
    assert with_resolution(start + chunk(b"pHYs", bytes(9)) + end, 300) == marked


def test_latex_has_a_command_for_every_symbol_that_our_english_uses():
    # These are the ones that LaTeX reads as they are.
    known = set("“”‘’—é")
    shown = "".join(text for key, text in read_messages("en").items() if key.startswith("metric."))
    assert {mark for mark in latex_text(shown) if not mark.isascii()} <= known


@pytest.mark.parametrize(
    "name", ["University Hospital North " * 3, "北京大学第三医院" * 5, "x" * 90]
)
def test_a_forest_plot_wraps_long_names_and_cuts_none(name):
    short, long = (
        forest([Estimate(text, "0.5", 0.5, (0.4, 0.6), text)], text, 0, "") for text in ("a", name)
    )
    titles = [mark for mark in long.marks if "title" in mark.style]
    assert "".join(mark.text for mark in titles).replace(" ", "") == name.replace(" ", "") * 3
    assert len({mark.attributes["y"] for mark in titles}) == len(titles) > 3
    assert (long.width, long.height > short.height) == (short.width, True)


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
