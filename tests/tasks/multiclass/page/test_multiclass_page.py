import csv
import io
import json
import re

import pytest
from bs4 import BeautifulSoup

from metrics_core.browser import handle
from metrics_core.publish.site.examples import examples
from metrics_core.views.translator import LANGUAGES

HOME = examples("multiclass")[0]
MATRIX = ",x,y,z\nx,6,2,0\ny,1,3,0\nz,0,1,0\n"


def ask(text, language="en", export=None, **settings):
    request = {"calculator": "multiclass", "language": language, "source": "text"}
    request |= {"settings": settings, "everything": True}
    if export:
        request["action"] = {"name": "export", "arguments": {"name": export}}
    return json.loads(handle(json.dumps(request), text.encode(), lambda *_: None))


def table(answer, region):
    rows = BeautifulSoup(answer["regions"][region], "html.parser").select("tbody tr, tfoot tr")
    return [[cell.get_text(" ") for cell in row.select("th, td")] for row in rows]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", examples("multiclass"), ids=lambda example: example.name)
def test_every_example_renders(example, language):
    answer = ask(example.text(), language, **{**example.settings, "tab": "metrics"})
    assert answer["results"] == "current"
    assert 'data-metric="macro_f1"' in answer["regions"]["average-cards"]


def test_the_matrix_to_edit_is_that_of_the_first_example():
    typed = ask("", **HOME.settings, input="typed")
    assert table(typed, "heat-map") == table(ask(HOME.text()), "heat-map")


def test_the_heat_map_is_normalised_and_transposed():
    assert table(ask(MATRIX), "heat-map")[::3] == [
        ["x", "6", "2", "0", "8"],
        ["Total", "7", "6", "0", "13"],
    ]
    by_truth = ask(MATRIX, shares_of="truth")
    assert table(by_truth, "heat-map")[0] == ["x", "75.0%", "25.0%", "0", "8"]
    by_prediction = ask(MATRIX, shares_of="predicted")
    assert table(by_prediction, "heat-map")[0] == ["x", "85.7%", "33.3%", "–", "8"]
    rotated = ask(MATRIX, shares_of="truth", transposed="true")
    assert table(rotated, "heat-map")[1] == ["y", "25.0%", "75.0%", "100.0%", "6"]


def test_a_share_is_never_rounded_to_none_or_all():
    answer = ask(",x,y\nx,99999,1\ny,0,1\n", shares_of="truth")
    assert table(answer, "heat-map")[0] == ["x", ">99.9%", "<0.1%", "100,000"]


def test_raw_counts_stand_beside_weighted_ones():
    answer = ask("truth,predicted,w\na,a,2.5\na,b,4\na,b,1\nb,b,1\n", weight="w")
    assert table(answer, "heat-map")[0] == ["a", "2.5 1 row", "5 2 rows", "7.5 3 rows"]
    assert table(answer, "confused") == [["a → b", "5 2 rows", "66.67%"]]
    assert table(answer, "class-table")[0][4] == "7.5 3 rows"


def test_a_thousand_classes_fold_but_keep_their_totals_and_worst_classes():
    text = "truth,predicted\n" + "".join(f"{k},{k}\n" for k in range(1000)) + "998,999\n" * 5
    answer = ask(text, class_order="recall", export="matrix")
    heat = table(answer, "heat-map")
    assert [row[0] for row in heat[-4:]] == ["998", "999", "(others)", "Total"]
    assert (len(heat), heat[-1][-1]) == (27, "1,005")
    assert table(answer, "class-table")[0][:3] == ["998", "1.0000", "0.1667"]
    assert answer["outcome"]["text"].count("\n") == 1001


def test_a_chosen_class_that_is_gone_gives_way_to_the_first():
    recall = re.compile(r'data-metric="recall" data-value="(.*?)"')
    found = [ask(MATRIX, focus_class=name)["regions"]["one-class"] for name in ("z", "gone")]
    assert [recall.search(html)[1] for html in found] == ["0.0", "0.75"]


def test_names_stay_text_in_the_page_and_in_exports():
    text = "truth,predicted\n<img>,=1+1\n=1+1,=1+1\n"
    assert "<img" not in "".join(ask(text)["regions"].values())
    for export in ("matrix", "classes"):
        rows = csv.reader(io.StringIO(ask(text, export=export)["outcome"]["text"]))
        assert [row[0] for row in rows][1:] == ["<img>", "'=1+1"]


def test_the_exported_matrix_reads_back():
    exported = ask(HOME.text(), export="matrix")["outcome"]["text"]
    assert table(ask(exported), "heat-map") == table(ask(HOME.text()), "heat-map")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("text", ["-1", "x", "1e999", "1e101"])
def test_a_mistyped_cell_is_pointed_at_and_the_editor_stays(text, language):
    answer = ask("", language, input="typed", cell_AB=text)
    assert (answer["results"], answer["at_fault"]) == ("stale", "cell_AB")
    assert 'name="cell_AB"' in answer["regions"]["editor"]


def test_an_empty_editor_gives_undefined_results():
    cards = ask("", input="typed", shares_of="truth")["regions"]["overall-cards"]
    assert re.findall(r'data-value="(.*?)"', cards) == ["undefined"] * 4


def test_the_exported_classes_have_raw_counts_and_blanks_for_undefined():
    text = ask("truth,predicted,w\na,a,3\nb,a,1\n", weight="w", export="classes")["outcome"]["text"]
    assert text.lstrip("\ufeff").splitlines()[::2] == [
        "class,precision,recall,f1,support,tp,fp,fn,tn,raw_tp,raw_fp,raw_fn,raw_tn",
        "b,,0.0,0.0,1,0,0,1,3,0,0,1,1",
    ]
