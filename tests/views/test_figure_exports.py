"""A figure as a journal prints it."""

import re
import struct
import zlib
from xml.etree import ElementTree

import pytest
from pages import Worker

from metrics_core.views.components import Caption, Chart, Figure, Key, unit_axis
from metrics_core.views.components.figure import series_style
from metrics_core.views.components.forest import Estimate, forest
from metrics_core.views.exports.figures.png import with_resolution
from metrics_core.views.exports.files import exported, preview
from metrics_core.views.exports.options import Options
from metrics_core.views.text_width import em_width
from metrics_core.views.translator import translator

T = translator("en")
CHART = Chart(unit_axis("Across"), unit_axis("Up"))
BOWED = [(0, 0), (0.1, 0.7), (1, 1)]
LONG_NAMES = ["University Hospital North " * 3, "北京大学第三医院" * 5, "x" * 90]


def curves(*names, points=BOWED, chart=CHART):
    keys = [
        Key(f"curve {series_style(place)}", name, value="AUC 0.731 [0.630, 0.833]")
        for place, name in enumerate(names)
    ]
    marks = [chart.line(points, key.style) for key in keys]
    drawing = chart.draw("Curves", marks, [(0, 0, "line 7")])
    return Figure(Caption("ROC curve", "95% interval"), [drawing], keys)


def svg(figure, **options):
    return ElementTree.fromstring(exported(lambda _: figure, "svg", Options(**options), T)["text"])


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def plot_box(root):
    frame = root.find(".//{*}path").get("d")
    return tuple(map(float, re.fullmatch(r"M(.+) (.+)H(.+)V(.+)H.+Z", frame).groups()))


def legend_corner(root):
    """How far across and down the plot the legend starts."""
    (legend,) = root.findall(".//*[@id='legend']")
    x, y = map(float, re.findall(r"[\d.]+", legend.get("transform")))
    left, top, right, foot = plot_box(root)
    return (x - left) / (right - left), (y - top) / (foot - top)


def test_the_default_is_a_square_plot_with_one_legend_inside_and_no_grid():
    root = svg(curves("s100b", "ndka"))
    left, top, right, foot = plot_box(root)
    assert (root.get("width"), right - left) == ("85mm", pytest.approx(foot - top))
    assert all(0.3 < share < 0.9 for share in legend_corner(root))
    ticks, value = ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"], "0.731 (0.630–0.833)"
    legend = ["AUC (95% CI)", "s100b", value, "ndka", value]
    assert texts(root) == [*ticks, "Up", *ticks, "Across", *legend]
    # The frame, the ticks, and each curve with its sample.
    assert len(root.findall(".//{*}path")) == 1 + 12 + 4
    line = root.findall(".//{*}path")[13].get("d")
    corners = [float(number) for number in re.findall(r"[\d.]+", line)]
    side = right - left
    expected = [left, foot, left + 0.1 * side, foot - 0.7 * side, right, top]
    assert corners == pytest.approx(expected, abs=0.1)


def test_the_legend_keeps_off_the_data_unless_the_user_places_it():
    low = curves("a", "b", points=[(0, 0.1), (1, 0.1)])
    zigzag = curves("a", "b", points=[(n / 20, n % 2) for n in range(21)])
    assert legend_corner(svg(low))[1] < 0.1
    assert legend_corner(svg(zigzag))[1] > 1
    assert max(legend_corner(svg(zigzag, legend="upper-left"))) < 0.1
    assert "a" not in texts(svg(low, legend="none"))


@pytest.mark.parametrize("colours", ["colour", "black"])
def test_twelve_curves_are_told_apart(colours):
    root = svg(curves(*"abcdefghijkl"), colours=colours)
    samples = root.find(".//*[@id='legend']").findall("{*}g")
    looks = {tuple(str(sorted(mark.attrib.items())) for mark in sample) for sample in samples}
    assert (len(looks), set(map(len, looks))) == (12, {2 if colours == "black" else 1})
    inks = set(re.findall(r"#(..)(..)(..)", ElementTree.tostring(root, "unicode")))
    assert all(len(set(ink)) == 1 for ink in inks) == (colours == "black")


def test_every_text_can_be_rewritten_and_stays_text():
    figure = curves("s100b", "ndka")
    fields = preview(lambda _: figure, Options(), T)["fields"]
    defaults = ["", "Across", "Up", "s100b", "ndka", "AUC (95% CI)"]
    assert [field["default"] for field in fields] == defaults
    typed = {field["key"]: f'<b>{place}&"\x01' for place, field in enumerate(fields)}
    root = svg(figure, texts=typed)
    assert {f'<b>{place}&"\ufffd' for place in range(6)} <= set(texts(root))
    assert not {*defaults, "line 7"} & set(root.itertext())


@pytest.mark.parametrize("width", ["40", "85", "170"])
@pytest.mark.parametrize("name", LONG_NAMES, ids=["words", "chinese", "unbroken"])
def test_no_name_is_cut_or_runs_off_the_sheet(name, width):
    rows = [Estimate(name, "0.500 [0.400, 0.600]", 0.5, (0.4, 0.6))]
    lines = curves(name, "b", chart=Chart(unit_axis(name), unit_axis("Up")))
    for figure, times in (lines, 2), (Figure(Caption(name), [forest(rows, name, 0, "")]), 4):
        root = svg(figure, width=width)
        assert "".join(texts(root)).replace(" ", "").count(name.replace(" ", "")) >= times - 1
        room = float(root.get("viewBox").split()[2])
        for text in root.findall("{*}g/{*}text"):
            length = em_width(text.text) * float(text.get("font-size"))
            start = float(text.get("x")) - length * {"middle": 0.5, "end": 1}.get(
                text.get("text-anchor"), 0
            )
            assert -5 <= start <= start + length <= room - 5


@pytest.mark.parametrize(
    ("width", "dpi", "pixels"),
    [("", "300", 1004), ("１２７。０", "600", 3000), ("50,8 mm", "300", 600)],
)
def test_the_width_and_the_resolution_give_the_pixels(width, dpi, pixels):
    file = exported(lambda _: curves("a"), "png", Options(width=width, dpi=dpi), T)
    assert file["pixels"][0] == pixels


@pytest.mark.parametrize("width", ["39", "301", "wide", "-85", "nan", "1e2"])
def test_a_bad_width_is_explained_in_the_dialog_and_not_on_the_page(width):
    worker = Worker("y,a\n1,0.9\n0,0.2\n")
    answer = worker.act("preview_part", region="roc", part=0, width=width)
    assert (answer["at_fault"], worker.regions["refusal"]) == ("width", "")
    assert "from 40 to 300 mm" in answer["problem"]


def test_decimals_are_rounded_once_and_leave_the_page_alone():
    # AUC is 5/11 = 0.454545, which the page shows as 0.4545. By way of 0.455 it would become 0.46.
    worker = Worker("y,a\n1,5.5\n" + "".join(f"0,{n}\n" for n in range(1, 12)))
    before = dict(worker.regions)
    for decimals, text in (("2", "0.45"), ("6", "0.454545"), (None, "0.455")):
        file = worker.act("export_part", region="roc", part=0, format="svg", decimals=decimals)
        assert f"AUC = {text}" in texts(ElementTree.fromstring(file["text"]))
    assert worker.regions == before


def test_a_png_gets_exactly_one_resolution():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    start, end = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", bytes(13)), chunk(b"IEND", b"")
    marked = start + chunk(b"pHYs", struct.pack(">IIB", 11811, 11811, 1)) + end
    assert with_resolution(start + end, 300) == marked
    assert with_resolution(start + chunk(b"pHYs", bytes(9)) + end, 300) == marked


@pytest.mark.parametrize("name", LONG_NAMES)
def test_a_forest_plot_wraps_long_names_and_cuts_none(name):
    short, long = (
        forest([Estimate(text, "0.5", 0.5, (0.4, 0.6))], text, 0, "") for text in ("a", name)
    )
    titles = [mark for mark in long.marks if "title" in mark.style]
    assert "".join(mark.text for mark in titles).replace(" ", "") == name.replace(" ", "") * 2
    assert len({mark.attributes["y"] for mark in titles}) == len(titles) > 3
    assert (long.width, long.height > short.height) == (short.width, True)


def test_several_models_thresholds_are_marked_only_on_request():
    worker = Worker("y,a,b\n1,0.9,0.7\n0,0.6,0.1\n1,0.4,0.6\n", score=["a", "b"], tab="compare")
    worker.finish()
    plain, marked = (
        worker.act("preview_part", region="compare-curves-1", part=0, overlay=overlay)
        for overlay in (None, True)
    )
    # One dot for each model, and one in the legend.
    assert [one["text"].count("<circle") for one in (plain, marked)] == [0, 3]
    assert [one["overlay"]["is_shown"] for one in (plain, marked)] == [False, True]


def test_a_new_name_reaches_the_axes_and_the_differences_of_other_figures():
    plot = forest([Estimate("s100b − ndka", "0.1", 0.1, None)], "s100b", 0, "")
    shown = texts(svg(Figure(Caption("Title"), [plot]), texts={"name:s100b": "S100β"}))
    assert {"S100β − ndka", "S100β"} <= set(shown)


def test_a_long_unit_stays_whole_on_the_page_and_in_the_file():
    unit = "micrograms per litre of cerebrospinal fluid at admission"
    worker = Worker("truth,predicted\n1,2\n3,3\n4,6\n", "regression", measure=unit)
    assert worker.regions["fit"].count(unit) == worker.regions["fit"].count("textLength") == 2
    file = worker.act("export_part", region="fit", part=0, format="svg")
    assert " ".join(texts(ElementTree.fromstring(file["text"]))).count(unit) == 2
