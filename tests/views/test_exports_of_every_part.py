"""Every card, table and figure of every tab of every calculator, in each of its formats."""

import csv
import io
import re
import struct
import zlib
from base64 import b64decode, b64encode
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from evidence_tables import tagged
from pages import CALCULATORS, Worker, soup

from metrics_core.views.formats.csv import csv_text
from metrics_core.views.formats.file_names import file_name
from metrics_core.views.page.calculator import calculator_page

TABLE = csv_text({**tagged(24), "day": [f"2026-06-{3 + row % 12:02}" for row in range(24)]})
EVIDENCE = {"group": "site", "resamples": "3", "intervals": "true", "differences": "true"}
EVIDENCE |= {"time": "day", "every": "week"}
DECISIONS = {"cost_fn": "5", "cost_fp": "2", "prevalence": "0.1"}
# Settings under which each page shows as much as it can.
PAGES = {
    "binary": {"label": "y", "score": ("a", "b"), "choose": "cost", "capacity": "15", **DECISIONS},
    "binary counts": {"input": "counts", "tp": "0", "fp": "0", "fn": "2", "tn": "8", **DECISIONS},
    "multiclass": {
        "label": "kind",
        "predicted": ("said", "guess"),
        "probability": ("p_x", "p_y", "p_z"),
    },
    "multilabel": {"label": "tags", "predicted": ("tagged", "keywords"), "score": "s_bug"},
    "regression": {"label": "truth", "predicted": ("new", "old"), "tolerance": "0.3", "scale": "2"},
    "ranking": {"label": "y", "score": ("a", "b"), "query": "shop", "k": "2"},
}
TWO_NUMBERS = re.compile(r"\[\S+\d%?, \S+\d%?\]|\d [–±] \d|\(—\)|\d ?[(（]\S+[,，] ?\S+\d[)）]")
# These stand beside the input, where the page offers no export.
INPUT_REGIONS = ("columns-used", "editor")
TABS = [
    (name, tab)
    for name in dict.fromkeys([*CALCULATORS, *PAGES])
    for tab in calculator_page(CALCULATORS[name.split()[0]]).tabs
    if tab != "report"
    and not (name == "binary counts" and tab in ("calibration", "groups", "rows"))
]


def check_latex(text, environment):
    assert f"\\begin{{{environment}}}" in text
    unescaped = re.sub(r"\\[{}$]", "", text)
    assert (unescaped.count("{"), unescaped.count("$") % 2) == (unescaped.count("}"), 0)


def check_card(element, export):
    title, question, *_ = export("text", "txt")["text"].splitlines()
    assert title.startswith(f"{element['data-title']}  {element.select_one('.value').contents[0]}")
    assert question == element.select_one(".question").text
    check_latex(export("latex", "tex")["text"], "align*")


def check_table(element, export):
    lines = len(element.select("tbody tr, tfoot tr"))
    rows = list(csv.reader(io.StringIO(export("csv", "csv")["text"].split("\n\n")[0])))
    assert (len(rows), len(set(map(len, rows)))) == (1 + lines, 1)
    # The rows of the user's own table may hold anything.
    if "row-list" not in element["class"]:
        assert not [cell for row in rows[1:] for cell in row[1:] if TWO_NUMBERS.search(cell)]
    markdown = export("markdown", "md")["text"].split("\n\n")[1].splitlines()
    widths = {len(re.findall(r"(?<!\\)\|", line)) for line in markdown}
    assert (len(markdown), len(widths)) == (2 + lines, 1)
    latex = export("latex", "tex")["text"]
    check_latex(latex, "longtable" if "longtable" in latex else "tabular")
    assert "[}U+" not in latex
    with ZipFile(io.BytesIO(b64decode(export("docx", "docx")["base64"]))) as document:
        assert (
            len(ElementTree.parse(document.open("word/document.xml")).findall(".//{*}tr")) > lines
        )
    word = export("word", "tsv")
    assert len(word["text"].split("\n\n")[0].splitlines()) == 1 + lines
    assert len(soup(word["html"]).select("tr")) == len(element.select("tr"))


def check_figure(element, export):
    file = export("svg", "svg")
    root = ElementTree.fromstring(file["text"])
    assert root.find("{*}title").text == element["data-title"]
    drawn = element.select("path:not(.grid, .area), circle")
    assert len(root.findall(".//{*}path") + root.findall(".//{*}circle")) >= len(drawn)
    assert "…" not in "".join(text.text or "" for text in root.findall(".//{*}text"))
    assert not re.search(r"class=|var\(|currentcolor|data-readings", file["text"], re.IGNORECASE)
    assert min(file["pixels"]) > 0


CHECKS = {"article": check_card, "table": check_table, "svg": check_figure}


def exporter(worker, region, element):
    def export(format, suffix):
        file = worker.act(
            "export_part",
            region=region,
            part=int(element["data-part"]),
            format=format,
            decimals="2" if element.name != "article" else None,
        )
        assert file, (region, element["data-title"], worker.regions["refusal"])
        assert file["name"] == file_name(element["data-title"], suffix)
        return file

    return export


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("name", "tab"), TABS)
def test_every_part_of_a_tab_is_exported_in_each_format(name, tab, language):
    settings = PAGES[name] | EVIDENCE | ({"group": ""} if "counts" in name else {})
    worker = Worker(TABLE, name.split()[0], language, **settings, tab=tab)
    assert worker.finish()["results"] == "current"
    shown = {name: soup(html) for name, html in worker.regions.items() if name not in INPUT_REGIONS}
    exported = set()
    for region, html in shown.items():
        assert html.select(":is(.card, table):not([data-part])") == []
        for element in html.select("[data-part]"):
            CHECKS[element.name](element, exporter(worker, region, element))
            exported.add(region)
    own = calculator_page(CALCULATORS[name.split()[0]]).tabs[tab]()
    assert exported & set(own.regions)
    # The exports' two decimals must not have reached anything that the page takes from the cache.
    worker.ask(everything=True)
    assert {name: soup(worker.regions[name]) for name in shown} == shown


def test_the_file_of_all_groups_is_marked_as_utf_8():
    worker = Worker(TABLE, label="y", score="a", group="site", tab="groups", resamples="3")
    assert worker.act("export", name="groups")["text"].startswith("\ufeffgroup,")


def test_a_figure_is_exported_with_the_marker_of_the_slider():
    worker = Worker(TABLE, label="y", score="a", threshold="0.7")
    svg = worker.act("export_part", region="roc", part=0, format="svg")["text"]
    assert "Threshold ≥ 0.7" in ElementTree.fromstring(svg).itertext()


@pytest.mark.parametrize(("region", "part"), [("matrix", 1), ("reliability", 0)])
def test_a_part_that_is_no_longer_shown_is_refused(region, part):
    worker = Worker(TABLE, label="y", score="a")
    assert worker.act("export_part", region=region, part=part, format="csv") is None
    assert worker.regions["refusal"]


def test_the_browsers_picture_comes_back_named_and_with_its_resolution():
    header = b"IHDR" + bytes(13)
    png = b"\x89PNG\r\n\x1a\n" + struct.pack(">I17sI", 13, header, zlib.crc32(header))
    worker = Worker(TABLE, label="y", score="a")
    file = worker.act("export_png", title="ROC curve", base64=b64encode(png).decode())
    assert (file["name"], file["type"]) == ("roc-curve.png", "image/png")
    assert b"pHYs" + struct.pack(">IIB", 11811, 11811, 1) in b64decode(file["base64"])
