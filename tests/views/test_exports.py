import csv
import io
import struct
import zlib
from xml.etree import ElementTree

import pytest

import metrics_core
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.matrix import matrix_html
from metrics_core.views.exports import cards, tables
from metrics_core.views.exports.escaping import latex_text
from metrics_core.views.exports.figures import figure
from metrics_core.views.exports.png import with_resolution
from metrics_core.views.resources import read_messages
from metrics_core.views.translator import translator

T = translator("en")
LABELS, SCORES = [1, 0, 1, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.35, 0.3, 0.1, 0.6]


def grid(*rows, title="Title"):
    return tables.Grid.of(f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>", title)


def csv_rows(found):
    return list(csv.reader(io.StringIO(tables.as_csv(found, T).removeprefix("\ufeff"))))


def shown_card(result):
    return cards.ShownCard.of(card_list([card(result._result, T)], T))


def test_the_matrix_holds_bare_counts():
    counts = metrics_core.counts(tp=1200, fp=4, fn=2, tn=8).counts
    found = tables.Grid.of(matrix_html(counts, T), "Matrix")
    assert csv_rows(found)[1] == ["Actual positive", "1200", "2", "1202"]
    assert "| Actual positive | 1,200 | 2 | 1,202 |" in tables.as_markdown(found, T)
    assert r"Actual negative & 4 & 8 & 12 \\" in tables.as_latex(found, T)


def test_negative_numbers_stay_numbers_and_names_keep_their_spelling():
    found = grid(
        "<th>a</th><th>b</th>", "<th>1,000</th><td>−1,234.5</td>", "<th>-1</th><td>-2</td>"
    )
    assert csv_rows(found)[1:] == [["1,000", "-1234.5"], ["-1", "-2"]]
    assert r"$-$1 & $-$2 \\" in tables.as_latex(found, T)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "＝1"])
def test_no_cell_becomes_a_formula(name):
    found = grid(f"<th>{name}</th><th>{name}</th>", f"<th>{name}</th><td>{name}</td>", title=name)
    assert csv_rows(found) == [[f"'{name}"] * 2] * 2
    assert tables.as_tabbed(found, T) == f"'{name}\t'{name}\n" * 2
    assert f">{name}<" not in tables.as_html(found, T)


def test_an_interval_is_three_numbers_in_csv_and_one_cell_elsewhere():
    found = grid(
        "<th>Metric</th><th>Gap</th>",
        "<th>AUC</th><td>+0.1194<small>[-0.0489, 0.2877]</small></td>",
        "<th>AP</th><td>undefined</td>",
    )
    assert csv_rows(found) == [
        ["Metric", "Gap", "Gap, low", "Gap, high"],
        ["AUC", "+0.1194", "-0.0489", "0.2877"],
        ["AP", "undefined", "", ""],
    ]
    assert ">+0.1194 [-0.0489, 0.2877]<" in tables.as_html(found, T)
    assert "+0.1194 {[}$-$0.0489, 0.2877]" in tables.as_latex(found, T)


def test_only_columns_of_figures_are_flush_right():
    found = grid("<th>a</th><th>b</th><th>c</th>", "<th>F1</th><td>0.5</td><td>Wilson</td>")
    assert r"\begin{tabular}{lrl}" in tables.as_latex(found, T)
    assert "| :-- | --: | :-- |" in tables.as_markdown(found, T)
    assert '<td align="left">Wilson' in tables.as_html(found, T)


def test_text_stays_text():
    found = grid("<th>a</th><th>b</th>", r"<th>[x]\input{y}</th><td>&lt;b&gt;|_50%&amp;</td>")
    assert r"{[}x]\textbackslash{}input\{y\} & $<$b$>$$|$\_50\%\& \\" in tables.as_latex(found, T)
    assert r"| \[x\]\\input{y} | \<b\>\|\_50%\& |" in tables.as_markdown(found, T)
    assert ">&lt;b&gt;|_50%&amp;<" in tables.as_html(found, T)


def test_spans_keep_the_columns_in_line():
    html = """<table><thead>
    <tr><th rowspan="2">Group</th><th colspan="2">A</th><th colspan="2">B</th></tr>
    <tr><th>n</th><th>AUC</th><th>n</th><th>AUC</th></tr></thead>
    <tr><th>x</th><td>1</td><td>0.5<small>0.4 – 0.6</small></td><td colspan="2">empty</td></tr>
    </table>"""
    found = tables.Grid.of(html, "Groups")
    assert csv_rows(found) == [
        ["Group", "A n", "A AUC", "B n", "B AUC"],
        ["x", "1", "0.5 (0.4 – 0.6)", "empty", ""],
    ]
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
        assert cards.as_text(shown_card(result)).splitlines()[2] == repr(result)


def test_a_card_as_latex():
    result = metrics_core.counts(tp=6, fp=4, fn=2, tn=8).precision
    assert cards.as_latex(shown_card(result)).splitlines()[1:] == [
        r"\begin{align*}",
        r"\text{Precision} &= \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}} \\",
        r"&= \frac{6}{6 + 4} \\",
        r"&= \frac{6}{10} \\",
        "&= 0.6000",
        r"\end{align*}",
    ]


def test_an_undefined_card_says_why():
    shown = shown_card(metrics_core.counts(tp=0, fp=0, fn=2, tn=8).precision)
    assert "= 0 / 0 = undefined\nTP + FP = 0: nothing was predicted" in cards.as_text(shown)
    assert "&= \\text{undefined}\n\\end{align*}\nTP + FP = 0" in cards.as_latex(shown)


def test_a_figure_is_plain_svg_whatever_its_words():
    words_of_a_user = '<script>&"\x01'
    chart = """<svg viewBox="0 0 200 100" data-readings="[[1,2,&quot;line 7&quot;]]" fill="none">
    <path class="curve" d="M0 0L9 9" stroke="rgb(15, 92, 168)" stroke-width="2px" fill="none"/>
    <text x="1">a &lt; b</text></svg>"""
    key = [['<svg viewBox="0 0 24 12"><path d="M0 6H24"/></svg>', "long " * 30]]
    shown = {"title": words_of_a_user, "aside": "", "description": words_of_a_user}
    svg, pixels = figure({**shown, "panels": [[chart]], "key": key}, T)
    root = ElementTree.fromstring(svg)
    texts = [text.text for text in root.findall(".//{*}text")]
    assert texts[:2] == ['<script>&"\ufffd', "a < b"]
    assert " ".join(texts[2:]).split() == ["long"] * 30
    assert len(texts[2:]) > 1
    curve = {"d": "M0 0L9 9", "stroke": "#0f5ca8", "stroke-width": "2"}
    assert root.find(".//{*}path").attrib == curve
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
