import csv
import io
import re
import subprocess
import sys

import pytest

from metrics_core.study import Dataset, Study
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.page.calculator import calculator, page_translator, render

TABLE = "y,s,amount\n1,0.9,100\n1,0.2,70\n0,0.8,999\n0,0.1,3\n"
COSTS = {"cost_fn": "amount", "cost_fp": "5"}


def tab(text=TABLE, language="en", **settings):
    study = Study(Dataset(text), {"tab": "threshold", "label": "y", "score": "s", **settings})
    rendering = render(calculator("binary"), study, page_translator("binary", language))
    assert rendering.results == "current", rendering.regions["refusal"]
    return rendering.regions


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "rows",
    [
        ["1,0.5,1"],
        ["0,0.5,1"],
        ["1,0.3,0", "0,0.3,0"],
        ["1,1,", "0,0,"],
        ["1,-1.7e308,1e100", "0,1.7e308,1e-100"],
        ["1,5e-324,1", "0,0,1"],
        ["0,0.9,1", "1,0.1,2", "0,0.5,3"],
    ],
)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"choose": "cost", **COSTS},
        {"choose": "cost", "cost_fn": "0", "cost_fp": "0", "slider_steps": "rank"},
        {"choose": "youden", "cost_fn": "9", "cost_fp": "1", "lower_is_positive": "s"},
        {"choose": "precision", "capacity": "0", "prevalence": "0.01"},
    ],
)
def test_edge_tables_are_drawn_with_finite_numbers(rows, settings, language):
    regions = tab("\n".join(["y,s,amount", *rows]), language, **settings)
    html = "".join(html for name, html in regions.items() if name.startswith("decision-"))
    assert 'data-metric="alerts"' in html
    assert not re.search(r"(?<![a-z])(nan|inf)\b", html)


def test_the_slider_follows_the_choice_until_it_is_moved():
    assert 'value="0.2"' in tab(choose="cost", **COSTS)["slider"]
    moved = tab(choose="cost", threshold="0.85", **COSTS)
    assert 'data-chosen="0.2"' in moved["decision-choice"]
    assert "elsewhere" in moved["decision-slider"]
    assert 'data-metric="cost" data-value="70.0"' in moved["decision-cost-cards"]


def test_only_what_breaks_a_limit_is_shaded():
    assert "barred" not in tab(capacity="4")["decision-rates-chart"]
    # Three alerts are raised from 0.2 down to 0.1, so all up to 0.1 is shaded.
    chart = tab(capacity="3")["decision-rates-chart"]
    start, stop = re.search(r'class="barred" d="M([\d.]+) [\d.]+H([\d.]+)', chart).groups()
    left, right = re.search(r'class="axis" d="M([\d.]+) .*?H([\d.]+)', chart).groups()
    shares = [(float(x) - float(left)) / (float(right) - float(left)) for x in (stop, start)]
    assert shares == pytest.approx([0, 0.1], abs=0.002)


@pytest.mark.parametrize("slip", [{"cost_fn": "amoun"}, {"cost_fp": "-"}, {"min_recall": "8"}])
def test_a_slip_in_a_field_is_shown_in_the_tab_with_no_result_that_rests_on_it(slip):
    regions = tab(**{"choose": "cost", **COSTS, **slip})
    assert regions["decision-problem"]
    assert regions["decision-choice"] == regions["decision-cost-cards"] == ""


def test_counts_and_predicted_labels_have_costs_and_no_choice():
    counts = tab(input="counts", tp="40", fp="90", fn="10", tn="860", cost_fn="100", cost_fp="5")
    assert 'data-metric="cost" data-value="1450.0"' in counts["decision-cost-cards"]
    labels = tab("y,p,amount\n1,0,70\n0,1,9\n", score="", predicted="p", choose="f1", **COSTS)
    assert 'data-metric="cost" data-value="75.0"' in labels["decision-cost-cards"]
    assert 'name="choose"' not in counts["decision-fields"] + labels["decision-fields"]


def test_names_and_units_stay_text():
    text = TABLE.replace("amount", "<i>a").replace(",s,", ",<i>s,")
    regions = tab(text, score="<i>s", cost_fn="<i>a", cost_fp="5", cost_unit="<i>u", choose="cost")
    assert "<i>" not in "".join(regions.values())


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_no_text_in_a_csv_starts_a_formula(cell):
    header, row = csv.reader(io.StringIO(csv_text({cell: [cell], "number": [-0.5]})))
    assert header[0][0] == row[0][0] == "'"
    assert row[1] == "-0.5"


def test_the_first_screen_does_not_import_the_tab():
    script = """
import json, sys
from metrics_core.browser import handle
request = {"calculator": "binary", "language": "en", "settings": {}, "source": "text"}
answer = handle(json.dumps(request), b"1,0.9\\n0,0.1", lambda *_: 0)
assert json.loads(answer)["results"] == "current"
print([name for name in sys.modules if "decision" in name or "threshold_tab" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
